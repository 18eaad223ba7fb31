package sots.replayd.sim;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.security.MessageDigest;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import sots.replayd.sim.ssh.CommandStreams;

/**
 * Serves {@code qm} to a local bash script, since a JVM for each call would be too slow. The script sends the secret,
 * its arguments and its input. Each line that comes back starts with 1 or 2 for its stream, or with x for the exit code.
 */
final class QmRelay implements Closeable {
    private static final String SCRIPT = """
            #!/usr/bin/env bash
            # The qm of a simulated lab: it hands the call to the simulator.
            exec 3<>/dev/tcp/@ADDRESS@ || exit 255
            printf '%s\\n%s\\n' @SECRET@ "$*" >&3
            if [[ $1 == monitor ]]; then
              # bash cannot close half of a socket, so the end of the input is sent as a quit.
              { while IFS= read -r line || [[ $line ]]; do printf '%s\\n' "$line"; done; echo quit; } <&0 >&3 2>/dev/null &
              trap 'kill $(jobs -p) 2>/dev/null' EXIT
            fi
            while IFS= read -r line <&3; do
              case $line in
                1*) printf '%s\\n' "${line:1}" ;;
                2*) printf '%s\\n' "${line:1}" >&2 ;;
                x*) exit "${line:1}" ;;
              esac
            done
            echo 'qm: the simulator has stopped' >&2
            exit 255
            """;

    private final SimQm qm;
    private final String secret = UUID.randomUUID().toString();
    private final ServerSocket server = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final Set<Socket> callers = ConcurrentHashMap.newKeySet();
    private final ExecutorService threads = Executors.newCachedThreadPool(GuestContext.threads("sim-qm"));

    QmRelay(SimQm qm) throws IOException {
        this.qm = qm;
        threads.execute(this::accept);
    }

    String script() {
        String address = server.getInetAddress().getHostAddress() + "/" + server.getLocalPort();
        return SCRIPT.replace("@ADDRESS@", address).replace("@SECRET@", secret);
    }

    @Override
    public void close() throws IOException {
        server.close();
        threads.shutdownNow();
        for (Socket caller : callers) {
            caller.close();
        }
    }

    private void accept() {
        try {
            while (true) {
                Socket caller = server.accept();
                callers.add(caller);
                threads.execute(() -> serve(caller));
            }
        } catch (IOException closed) {
            // Closing the server is the way out of accept().
        }
    }

    private void serve(Socket caller) {
        try (caller) {
            caller.setTcpNoDelay(true);
            var in = new BufferedReader(new InputStreamReader(caller.getInputStream(), UTF_8));
            var out = new PrintStream(caller.getOutputStream(), true, UTF_8);
            var console =
                    new CommandStreams(in, line -> out.print("1" + line + "\n"), line -> out.print("2" + line + "\n"));
            int code = MessageDigest.isEqual(line(in).getBytes(UTF_8), secret.getBytes(UTF_8))
                    ? qm.qm(CommandStreams.words(line(in), "\""), console)
                    : console.fail(255, "qm: this script belongs to another simulator");
            out.print("x" + code + "\n");
            // To close with input unread would reset the connection, and lose the exit code.
            caller.shutdownOutput();
            in.skip(Long.MAX_VALUE);
        } catch (IOException | InterruptedException callerLeft) {
            // There is nobody to tell.
        } finally {
            callers.remove(caller);
        }
    }

    private static String line(BufferedReader in) throws IOException {
        return Objects.requireNonNullElse(in.readLine(), "");
    }
}
