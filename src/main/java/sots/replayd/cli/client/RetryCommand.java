package sots.replayd.cli.client;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import sots.replayd.cli.common.Action;
import sots.replayd.cli.common.Console;

@Command(
        description = {
            "Verifies again what a run has failed: its failing turn first, and the rest only if that matches.",
            "The options, and what is not given of the build, are that run's."
        },
        footer = "%nExample:%n  replayd retry 41 --shim binkw32.dll")
public final class RetryCommand implements Action {
    @Parameters(paramLabel = "RUN", description = "A verify that has a failing turn.")
    private int run;

    @Mixin
    private ShimOptions shim;

    @Option(names = "--supersede", description = "Cancel your earlier unfinished verifies of the same chains.")
    private boolean supersede;

    @Mixin
    private VerdictOptions verdict;

    @Mixin
    private StartOptions start;

    @Override
    public int run(Console console) {
        return verdict.around(
                console,
                start.follow,
                () -> start.startAndFollow(
                        console, "/api/runs/" + run + "/retry", shim.form().field("supersede", supersede)));
    }
}
