package sots.replayd.cli.client;

import picocli.CommandLine.Option;

/** The {@link FollowOptions} of a command that queues the run, and so need not wait for it. */
final class DetachableOptions extends FollowOptions {
    @Option(names = "--detach", description = "Print the queued run and return. `replayd wait RUN` follows it.")
    private boolean detach;

    @Override
    boolean detaches() {
        return detach;
    }
}
