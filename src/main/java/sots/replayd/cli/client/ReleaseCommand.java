package sots.replayd.cli.client;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import sots.replayd.cli.common.Action;
import sots.replayd.cli.common.Console;

@Command(description = "Ends a hold, so that runs go on.")
public final class ReleaseCommand implements Action {
    @Option(
            names = "--force",
            description =
                    "End another daemon's lease too, and put back the files that it had moved. Only for one that is gone for good.")
    private boolean force;

    @Mixin
    private HoldOptions options;

    @Override
    public int run(Console console) {
        return options.send(
                console,
                "/api/release",
                new Form().field("force", force),
                "a VM is still held: cancel a run of this daemon, close a game that is running, or use --force on a lease whose holder is gone");
    }
}
