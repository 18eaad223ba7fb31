package sots.replayd.cli;

import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import sots.replayd.cli.client.Client;
import sots.replayd.cli.common.Action;
import sots.replayd.cli.common.Console;
import sots.replayd.server.Daemon;
import sots.replayd.store.Refusal;

@Command(description = "Runs the daemon.", footer = "%nExample:%n  replayd serve --config lab.yml")
final class ServeCommand implements Action {
    @Option(names = "--config", required = true, paramLabel = "LAB.yml", description = "The lab's configuration.")
    private Path config;

    @Option(names = "--port", description = "0 picks a free one. Default: ${DEFAULT-VALUE}.")
    private int port = 8140;

    @Option(
            names = "--bind",
            paramLabel = "ADDRESS",
            description = "The address to listen on. The API is plain HTTP. Default: ${DEFAULT-VALUE}.")
    private String address = "127.0.0.1";

    @Override
    public int run(Console console) {
        if (port < 0 || port > 65_535) {
            throw new Refusal("--port must be 0 to 65535");
        }
        Daemon daemon = Daemon.start(console.home(), config, address, port);
        return Forever.run(daemon::close, () -> {
            console.say("replayd listens at " + daemon.url() + ", with its data in "
                    + console.home().root());
            // Not the caller's REPLAYD_URL, which may name another daemon.
            Console own = console.inHome(console.home().root());
            console.say("The dashboard is at " + new Client(own).linkFor("", console.terminal()));
        });
    }
}
