package sots.replayd.chain;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import sots.replayd.checksum.FieldSurvey;
import sots.replayd.save.Save;
import sots.replayd.save.SaveReader;
import sots.replayd.store.Blobs;
import sots.replayd.store.Sha;

/** Surveys the fields of chains. That reads every save, so it remembers each survey, and reads only what was added. */
public final class ChainSurveys {
    private final Chains chains;
    private final SaveReader reader;
    private final Map<String, Surveyed> remembered = new ConcurrentHashMap<>();

    /** Its survey is never changed again, so any thread may read it. */
    private record Surveyed(List<Sha> saves, FieldSurvey survey) {
        boolean isStartOf(List<Sha> all) {
            return saves.size() <= all.size() && saves.equals(all.subList(0, saves.size()));
        }
    }

    public ChainSurveys(Chains chains, SaveReader reader) {
        this.chains = chains;
        this.reader = reader;
    }

    /** The fields of these chains together, which are given by name. */
    public List<FieldSurvey.SurveyedField> fields(Map<String, Chain> named) {
        FieldSurvey all = new FieldSurvey();
        named.forEach((name, chain) -> {
            List<Sha> saves = chain.turns().stream().map(Chain.Entry::save).toList();
            Surveyed known = remembered.get(name);
            all.include(known != null && known.saves().equals(saves) ? known.survey() : survey(name, saves));
        });
        return all.fields();
    }

    /** One at a time, so that the daemon holds two saves however many people ask, and a core is left for the runs. */
    private synchronized FieldSurvey survey(String name, List<Sha> saves) {
        Blobs files = chains.named(name).files();
        FieldSurvey survey = new FieldSurvey();
        Surveyed known = remembered.get(name);
        int start = 0;
        if (known != null && known.isStartOf(saves)) {
            survey.include(known.survey());
            start = known.saves().size() - 1;
        }
        Save before = read(files, saves.get(start));
        survey.begin(before);
        for (Sha next : saves.subList(start + 1, saves.size())) {
            Save after = read(files, next);
            survey.step(before, after);
            before = after;
        }
        remembered.put(name, new Surveyed(saves, survey));
        return survey;
    }

    /** A save was audited when it joined its chain, and its hash shows that it is still that file. */
    private Save read(Blobs files, Sha save) {
        return reader.readWithoutAudit(save.hex(), files.get(save));
    }
}
