package sots.replayd.cli.client;

import org.jspecify.annotations.Nullable;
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
        footer = "%nExample:%n  replayd hold --as 'lane M' --for 1h")
public final class HoldCommand implements Action {
    @Option(
            names = "--for",
            paramLabel = "TIME",
            description = "End the hold by itself after this long: 30m, 1h. Holding again sets a new end.")
    private @Nullable String time;

    @Mixin
    private HoldOptions options;

    @Override
    public int run(Console console) {
        return options.send(
                console,
                "/api/hold",
                new Form().field("for", time),
                "someone else has a VM, so you do not hold that one");
    }
}
