package sots.replayd.lab.ssh;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.jcraft.jsch.ChannelExec;
import com.jcraft.jsch.ChannelSftp;
import com.jcraft.jsch.JSchException;
import com.jcraft.jsch.Session;
import com.jcraft.jsch.SftpException;
import io.github.resilience4j.timelimiter.TimeLimiter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import sots.replayd.lab.CommandOutput;
import sots.replayd.lab.LabFault;
import sots.replayd.lab.LabSettings;
import sots.replayd.waiting.Look;
import sots.replayd.waiting.Waiter;

/**
 * One kept-alive SSH connection, made again whenever it is needed. It belongs to one thread.
 *
 * <p>JSch can block for ever, and only a disconnect frees it. So each call runs on another thread under a deadline.
 */
public final class Connection {
    private static final ExecutorService CALLS = Executors.newCachedThreadPool(call -> {
        Thread thread = new Thread(call, "ssh-call");
        thread.setDaemon(true);
        return thread;
    });

    private final String name;
    private final LabSettings.Ssh settings;
    private final Duration deadline;
    private final TimeLimiter limiter;
    private final Waiter waiter;
    private volatile @Nullable Link link;
    private volatile @Nullable Future<?> inFlight;

    private record Link(Route route, Session session, ChannelSftp sftp) {}

    public interface SftpCall<T> {
        T on(ChannelSftp sftp) throws SftpException, IOException;
    }

    public interface SessionCall<T> {
        T on(Session session) throws JSchException, IOException, InterruptedException;
    }

    public Connection(String name, LabSettings.Ssh settings, Duration deadline, Waiter waiter) {
        this.name = name;
        this.settings = settings;
        this.deadline = deadline;
        this.waiter = waiter;
        limiter = TimeLimiter.of(deadline);
    }

    /** Whether the server refused the request. JSch gives a dead connection the same status, 4, but with a cause. */
    static boolean isRefusal(SftpException e) {
        return e.getCause() == null && e.getMessage() != null && !e.getMessage().isEmpty();
    }

    String name() {
        return name;
    }

    public <T> T sftp(String what, SftpCall<T> call) {
        Link current = connected();
        return limited(what, current.route(), () -> call.on(current.sftp()));
    }

    public <T> T session(String what, SessionCall<T> call) {
        Link current = connected();
        return limited(what, current.route(), () -> call.on(current.session()));
    }

    public CommandOutput exec(String command) {
        return session("`" + command + "`", session -> {
            // Collect the output ourselves, since a pipe that nobody drains blocks every channel of the session.
            CountDownLatch ended = new CountDownLatch(1);
            ByteArrayOutputStream err = new ByteArrayOutputStream();
            ByteArrayOutputStream out = new ByteArrayOutputStream() {
                @Override
                public void close() {
                    ended.countDown();
                }
            };
            ChannelExec channel = (ChannelExec) session.openChannel("exec");
            try {
                channel.setCommand(command);
                channel.setOutputStream(out);
                channel.setErrStream(err);
                channel.connect();
                // Close its input. Given an empty stream instead, JSch starts a thread, and fails if the command ends
                // meanwhile.
                channel.getOutputStream().close();
                ended.await();
                // The exit status may come after the end of the output.
                new Waiter(Duration.ofMillis(1))
                        .until("its exit status", deadline, () -> Look.when(channel.isClosed(), "none came"));
                // This is how a lost connection shows: JSch closes its channels before the session reports the loss.
                if (channel.getExitStatus() == -1) {
                    throw new IOException("the command ended with no exit status");
                }
                return new CommandOutput(channel.getExitStatus(), out.toString(ISO_8859_1), err.toString(ISO_8859_1));
            } finally {
                channel.disconnect();
            }
        });
    }

    /** Ends the call in flight, if there is one. Any thread may call this. */
    public void abort() {
        Future<?> call = inFlight;
        if (call != null) {
            call.cancel(true);
        }
    }

    public void disconnect() {
        Link old = link;
        link = null;
        if (old != null) {
            CALLS.execute(old.route()::close);
        }
    }

    private Link connected() {
        Link current = link;
        if (current == null
                || !current.session().isConnected()
                || !current.sftp().isConnected()) {
            disconnect();
            Route route = new Route();
            try {
                current = limited("logging in", route, () -> connect(route));
            } catch (RuntimeException e) {
                // JSch swallows interrupts, so the login may still be going on.
                CALLS.execute(route::close);
                throw e;
            }
            link = current;
        }
        return current;
    }

    private Link connect(Route route) throws JSchException {
        Session session = route.open(
                name, SshTarget.resolve(settings), deadline.multipliedBy(9).dividedBy(10));
        ChannelSftp sftp = (ChannelSftp) session.openChannel("sftp");
        sftp.setBulkRequests(64);
        sftp.connect((int) deadline.toMillis());
        return new Link(route, session, sftp);
    }

    private <T> T limited(String what, Route route, Callable<T> call) {
        waiter.throwIfStopped();
        Future<T> future = CALLS.submit(call);
        inFlight = future;
        try {
            waiter.throwIfStopped();
            return limiter.executeFutureSupplier(() -> future);
        } catch (LabFault | UncheckedIOException e) {
            disconnect();
            throw e;
        } catch (Exception e) {
            if (e instanceof SftpException refused && isRefusal(refused)) {
                throw new LabFault(
                        LabFault.Severity.FILE_BUSY,
                        name + ": " + what + " was refused (" + e.getMessage() + "); "
                                + (refused.id == ChannelSftp.SSH_FX_NO_SUCH_FILE
                                        ? "it, or its folder, is not there"
                                        : "it may be open in another program"),
                        e);
            }
            future.cancel(true);
            disconnect();
            waiter.throwIfStopped();
            String why = e instanceof TimeoutException
                    ? "no answer in " + Waiter.inWords(deadline)
                    : "the connection failed (" + e.getMessage() + ")";
            throw new LabFault(LabFault.Severity.PASSING, name + ": " + what + ": " + why + route.whereabouts(), e);
        } finally {
            inFlight = null;
        }
    }

    public static boolean isNoSuchFile(LabFault fault) {
        return fault.getCause() instanceof SftpException refused && refused.id == ChannelSftp.SSH_FX_NO_SUCH_FILE;
    }
}
