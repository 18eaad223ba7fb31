package sots.replayd.cli.client;

import picocli.CommandLine.Option;

/** In whose name a run is started, or a VM is held. */
final class OwnerOption {
    @Option(
            names = "--as",
            paramLabel = "NAME",
            description = "Who owns the run or the hold. Default: your login name.")
    String name = System.getProperty("user.name");
}
