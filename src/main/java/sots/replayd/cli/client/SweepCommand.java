package sots.replayd.cli.client;

import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import sots.replayd.cli.common.Action;
import sots.replayd.cli.common.Console;

@Command(
        description = {
            "Plays one turn under each value of some shim.cfg keys, and compares each state with the first.",
            "What is not given of the build is taken from the guest."
        },
        footer = "%nExample:%n  replayd sweep turn2.sav --set fpu.force=off,0x027f,0x127f,0x137f,0x007f,0x1a7f")
public final class SweepCommand implements Action {
    @Parameters(paramLabel = "SAVE")
    private Path save;

    @Option(
            names = "--set",
            required = true,
            paramLabel = "KEY=V1,V2,...",
            description = "Repeat it for every combination of several keys.")
    private List<String> sets;

    @Mixin
    private ShimOptions shim;

    @Mixin
    private StartOptions start;

    @Override
    public int run(Console console) {
        return start.startAndFollow(
                console, "/api/sweep", shim.form().file("save", save).fields("set", sets));
    }
}
