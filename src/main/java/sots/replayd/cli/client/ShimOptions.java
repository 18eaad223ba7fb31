package sots.replayd.cli.client;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The two parts of a build. */
final class ShimOptions {
    @Option(names = "--shim", paramLabel = "DLL", description = "The DLL to install as binkw32.dll.")
    private @Nullable Path dll;

    @Option(names = "--shim-cfg", paramLabel = "CFG", description = "The shim.cfg to install with it.")
    private @Nullable Path cfg;

    Form form() {
        return new Form().file("shim", dll).file("cfg", cfg);
    }

    boolean given() {
        return dll != null || cfg != null;
    }
}
