package sots.replayd.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Replays a chain under a build, and names the first turn that differs.",
            "What is not given of the build is taken from the chain."
        },
        footer =
                "%nExamples:%n  replayd verify main --shim binkw32.dll --shim-cfg shim.cfg%n  replayd verify main --shim binkw32.dll --turns 37..37 --out evidence")
final class VerifyCommand implements Action {
    @Parameters(paramLabel = "CHAIN")
    private String chain;

    @Mixin
    private ShimOptions shim;

    @Option(names = "--turns", paramLabel = "A..B", description = "Only the End Turns that write turns A to B.")
    private @Nullable String turns;

    @Option(names = "--strict", description = "Do not allow for new fleets getting their ids in another order.")
    private boolean strict;

    @Option(names = "--continuous", description = "Press End Turn again, instead of loading, while the roots match.")
    private boolean continuous;

    @Option(
            names = "--require-hook",
            paramLabel = "NAME",
            description = "INCOMPLETE unless this hook is called. May be repeated.")
    private List<String> requiredHooks = new ArrayList<>();

    @Option(names = "--junit", paramLabel = "FILE", description = "Also write the result as JUnit XML.")
    private @Nullable Path junit;

    @Mixin
    private StartOptions start;

    @Override
    public int run(Console console) {
        Optional.ofNullable(junit).ifPresent(file -> start.follow.then(report -> JUnitFile.write(file, report)));
        Form form = shim.form()
                .field("turns", turns)
                .field("strict", strict)
                .field("continuous", continuous)
                .fields("requireHook", requiredHooks);
        return start.startAndFollow(console, Client.chainPath(chain) + "/verify", form);
    }
}
