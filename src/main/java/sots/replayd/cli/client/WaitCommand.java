package sots.replayd.cli.client;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import sots.replayd.api.RunView;
import sots.replayd.cli.common.Action;
import sots.replayd.cli.common.Console;

@Command(
        description = "Follows a run until it is done, and exits with its verdict.",
        footer = "%nExample:%n  replayd wait 41 --out evidence --junit replayd.xml")
public final class WaitCommand implements Action {
    @Parameters(paramLabel = "RUN")
    private int run;

    @Mixin
    private VerdictOptions verdict;

    @Mixin
    private FollowOptions follow;

    @Override
    public int run(Console console) {
        return verdict.around(console, follow, () -> {
            follow.check(console);
            return follow.follow(console, new Client(console).get("/api/runs/" + run + "?brief=true", RunView.class));
        });
    }
}
