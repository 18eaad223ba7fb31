package sots.replayd.run;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import sots.replayd.attempt.Attempt;
import sots.replayd.plan.FailingPlays;
import sots.replayd.plan.TraceComparer;
import sots.replayd.shim.Suspect;
import sots.replayd.shim.SuspectFinder;
import sots.replayd.shim.TracePart;

/** Compares the traces in the folders of runs. A plan asks the same question after every attempt, so answers are kept. */
final class StoredTraceComparer implements TraceComparer {
    private static final Logger LOG = LoggerFactory.getLogger(StoredTraceComparer.class);

    private final RunFolder ofFailing;
    private final RunFolder ofGood;
    private final Map<List<Integer>, List<Suspect>> answers = new HashMap<>();

    StoredTraceComparer(RunFolder ofFailing, RunFolder ofGood) {
        this.ofFailing = ofFailing;
        this.ofGood = ofGood;
    }

    @Override
    public List<Suspect> suspects(FailingPlays plays, Attempt good) {
        Attempt build = plays.failing();
        Attempt again = plays.again();
        return answers.computeIfAbsent(List.of(build.number(), good.number()), _ -> {
            try {
                return SuspectFinder.find(
                        part(ofFailing, build),
                        part(ofGood, good),
                        again == null ? null : part(ofFailing, again),
                        build.job().build().config()::tests);
            } catch (RuntimeException e) {
                // A suspect changes no verdict, so the want of one must not either.
                LOG.warn("run {}: the traces could not be compared: {}", ofGood.id(), FailureText.of(e));
                return List.of();
            }
        });
    }

    private static TracePart part(RunFolder folder, Attempt attempt) {
        return new TracePart(
                folder.file(attempt.folder() + "/trace.jsonl"),
                attempt.phases() == null ? 0 : attempt.phases().turnStart());
    }
}
