package sots.replayd.cli.client;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import sots.replayd.api.RunView;
import sots.replayd.cli.common.Console;
import sots.replayd.run.Submission;

/** The options of every command that starts a run. */
final class StartOptions {
    @Option(names = "--label", paramLabel = "TEXT", description = "A name for the run, such as a commit.")
    private @Nullable String label;

    @Option(
            names = "--max-wait",
            paramLabel = "TIME",
            description = "Give up with INCOMPLETE after this long without a VM: 90s, 10m, 2h.")
    private @Nullable String maxWait;

    @Option(names = "--next", description = "Put the run at the head of the queue. One that is playing goes on.")
    private boolean next;

    @Mixin
    private OwnerOption owner;

    @Mixin
    DetachableOptions follow;

    RunView start(Console console, String path, Form form) {
        return new Client(console)
                .post(
                        path,
                        form.field("label", label)
                                .field("owner", owner.name)
                                .field("maxWait", maxWait)
                                .field("next", next),
                        RunView.class);
    }

    int startAndFollow(Console console, String path, Form form) {
        follow.check(console);
        return follow.follow(console, start(console, path, form));
    }

    /** For a run that has no queue. */
    Submission submission() {
        return new Submission(label, owner.name, null, false);
    }

    boolean needsAQueue() {
        return next || follow.detaches() || maxWait != null;
    }
}
