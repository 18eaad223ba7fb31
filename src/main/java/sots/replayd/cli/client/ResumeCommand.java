package sots.replayd.cli.client;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import sots.replayd.api.RunView;
import sots.replayd.cli.common.Action;
import sots.replayd.cli.common.Console;

@Command(description = "Goes on with an INCOMPLETE run from its last counted turn.")
public final class ResumeCommand implements Action {
    @Parameters(paramLabel = "RUN")
    private int run;

    @Mixin
    private DetachableOptions follow;

    @Override
    public int run(Console console) {
        follow.check(console);
        return follow.follow(
                console, new Client(console).post("/api/runs/" + run + "/resume", new Form(), RunView.class));
    }
}
