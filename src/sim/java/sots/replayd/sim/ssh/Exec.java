package sots.replayd.sim.ssh;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.function.Consumer;
import org.apache.sshd.server.command.AbstractCommandSupport;

/** One exec request, run by a shell on a thread of its own. */
final class Exec extends AbstractCommandSupport {
    private final Shell shell;

    Exec(String command, Shell shell) {
        super(command, null);
        this.shell = shell;
    }

    @Override
    public void run() {
        var in = new BufferedReader(new InputStreamReader(getInputStream(), shell.charset()));
        try {
            onExit(shell.run(getCommand(), new CommandStreams(in, lines(getOutputStream()), lines(getErrorStream()))));
        } catch (IOException | UncheckedIOException | InterruptedException clientLeft) {
            onExit(255);
        }
    }

    private Consumer<String> lines(OutputStream stream) {
        return line -> {
            try {
                stream.write((line + shell.lineEnd()).getBytes(shell.charset()));
                stream.flush();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        };
    }
}
