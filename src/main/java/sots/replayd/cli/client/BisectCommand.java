package sots.replayd.cli.client;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import sots.replayd.cli.common.Action;
import sots.replayd.cli.common.Console;

@Command(
        description = "Finds the hooks that make a verify diverge or crash, by replaying that one turn.",
        footer = "%nExample:%n  replayd bisect 41")
public final class BisectCommand implements Action {
    @Parameters(paramLabel = "RUN", description = "A verify that ended DIVERGED or CRASHED.")
    private int run;

    @Mixin
    private StartOptions start;

    @Override
    public int run(Console console) {
        return start.startAndFollow(console, "/api/runs/" + run + "/bisect", new Form());
    }
}
