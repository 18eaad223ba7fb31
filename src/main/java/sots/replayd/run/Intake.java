package sots.replayd.run;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import sots.replayd.chain.Chain;
import sots.replayd.chain.ChainFile;
import sots.replayd.save.SaveReader;
import sots.replayd.setup.Lab;
import sots.replayd.store.Refusal;

/** One request while it is checked. All that can be refused without a runner is refused before the run is queued. */
public final class Intake {

    private final RunContext context;
    private final Submission submission;
    private final int namesVersion;
    private final List<String> notes = new ArrayList<>();
    private final List<byte[]> files = new ArrayList<>();

    /**
     * A request that may be queued, with the files that its run needs.
     *
     * @param namesVersion that of the chains' names when the check began
     */
    public record CheckedRequest(Request request, List<byte[]> files, int namesVersion) {}

    public Intake(RunContext context, Submission submission) {
        this.context = context;
        this.submission = submission;
        namesVersion = context.names().version();
    }

    RunContext context() {
        return context;
    }

    void note(String text) {
        notes.add(text);
    }

    /** For what explains a failure better than any other note. */
    void noteFirst(List<String> texts) {
        notes.addAll(0, texts);
    }

    /** Stores the file with the run. */
    void keep(@Nullable Upload upload) {
        Optional.ofNullable(upload).map(Upload::content).ifPresent(files::add);
    }

    /** Checks a chain's files, and derives its roots again if the save reader has changed. */
    Chain openChain(String name) {
        ChainFile file = context.chains().existing(name);
        Chain stored = file.read();
        Chain chain = file.readChecked();
        file.keepChecked(stored, chain);
        if (file.readerChanged(stored)) {
            note("the chain was recorded under reader " + stored.reader() + " and this is " + chain.reader()
                    + ": its roots were derived again from its saves");
        }
        return chain;
    }

    /** Checks that the game could load the save, stores it with the run, and returns its turn. */
    int keepSave(Upload save) {
        int turn = context.reader().read(save.name(), save.content()).turn();
        if (!SaveReader.isGzip(save.content())) {
            throw new Refusal(
                    save.name() + ": this save is inflated, and the game loads only gzip; compress it with gzip");
        }
        keep(save);
        return turn;
    }

    CheckedRequest accept(RunSpec spec) {
        Lab lab = context.lab();
        if (lab != null) {
            lab.checkCanPlay(spec.cfg());
        }
        if (lab != null && !(spec instanceof CalibrateSpec)) {
            // Refuses a lab that is not calibrated.
            var _ = lab.inputs(lab.recipe());
        }
        return new CheckedRequest(
                new Request(
                        Request.FORMAT,
                        Instant.now(),
                        submission.label(),
                        submission.owner(),
                        submission.maxWait(),
                        submission.next(),
                        spec,
                        notes.stream().distinct().toList()),
                List.copyOf(files),
                namesVersion);
    }
}
