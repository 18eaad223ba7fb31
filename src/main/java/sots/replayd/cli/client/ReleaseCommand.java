package sots.replayd.cli.client;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import sots.replayd.cli.common.Action;
import sots.replayd.cli.common.Console;

@Command(description = "Ends your own hold, so that runs go on.")
public final class ReleaseCommand implements Action {
    @Option(
            names = "--force",
            description =
                    "End anyone's hold. It also ends another daemon's lease and puts back the files that it had moved: only for one that is gone for good.")
    private boolean force;

    @Mixin
    private HoldOptions options;

    @Override
    public int run(Console console) {
        return options.send(
                console,
                "/api/release",
                new Form().field("force", force),
                "a VM is still held: give the holder's name with --as if it is you, cancel a run of this daemon, close a game that is running, or use --force if the holder is gone");
    }
}
