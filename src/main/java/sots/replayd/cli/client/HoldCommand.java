package sots.replayd.cli.client;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import sots.replayd.cli.common.Action;
import sots.replayd.cli.common.Console;

@Command(
        description = {
            "Keeps the VMs for hand work. Runs wait until `replayd release`.",
            "An attempt under way is stopped and the guest restored first."
        },
        footer = "%nExample:%n  replayd hold --as 'lane M'")
public final class HoldCommand implements Action {
    @Option(names = "--as", paramLabel = "NAME", description = "Who `status` says has it. Default: your login name.")
    private String name = System.getProperty("user.name");

    @Mixin
    private HoldOptions options;

    @Override
    public int run(Console console) {
        return options.send(
                console,
                "/api/hold",
                new Form().field("name", name),
                "someone else has a VM, so you do not hold that one");
    }
}
