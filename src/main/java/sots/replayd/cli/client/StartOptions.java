package sots.replayd.cli.client;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import sots.replayd.api.RunView;
import sots.replayd.cli.common.Console;

/** The options of every command that starts a run. */
final class StartOptions {
    @Option(names = "--label", paramLabel = "TEXT", description = "A name for the run, such as a commit.")
    private @Nullable String label;

    @Option(
            names = "--max-wait",
            paramLabel = "TIME",
            description = "Give up with INCOMPLETE after this long without a VM: 90s, 10m, 2h.")
    private @Nullable String maxWait;

    @Mixin
    FollowOptions follow;

    RunView start(Console console, String path, Form form) {
        return new Client(console).post(path, form.field("label", label).field("maxWait", maxWait), RunView.class);
    }

    int startAndFollow(Console console, String path, Form form) {
        follow.check(console);
        return follow.follow(console, start(console, path, form));
    }

    @Nullable
    String label() {
        return label;
    }

    boolean hasMaxWait() {
        return maxWait != null;
    }
}
