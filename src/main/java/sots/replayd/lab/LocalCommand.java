package sots.replayd.lab;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.apache.commons.exec.CommandLine;
import org.apache.commons.exec.DefaultExecuteResultHandler;
import org.apache.commons.exec.DefaultExecutor;
import org.apache.commons.exec.ExecuteWatchdog;
import org.apache.commons.exec.PumpStreamHandler;
import org.jspecify.annotations.Nullable;
import sots.replayd.waiting.Look;
import sots.replayd.waiting.TimedOut;
import sots.replayd.waiting.Waiter;

/** A program on this host, run with no shell between. */
public final class LocalCommand {
    private static final Duration POLL = Duration.ofMillis(1);

    private final ExecuteWatchdog watchdog = ExecuteWatchdog.builder()
            .setTimeout(ExecuteWatchdog.INFINITE_TIMEOUT_DURATION)
            .get();
    private final DefaultExecuteResultHandler result = new DefaultExecuteResultHandler();

    /** Starts it, and returns at once. */
    public LocalCommand(List<String> words, PumpStreamHandler streams) {
        // A child of the program may keep its output open long after it.
        streams.setStopTimeout(Duration.ofSeconds(1));
        DefaultExecutor executor =
                DefaultExecutor.builder().setExecuteStreamHandler(streams).get();
        executor.setWatchdog(watchdog);
        executor.setExitValues(null);
        try {
            executor.execute(
                    new CommandLine(words.getFirst())
                            .addArguments(words.subList(1, words.size()).toArray(String[]::new), false),
                    result);
        } catch (IOException e) {
            throw cannotRun(words, e);
        }
    }

    public static CommandOutput run(List<String> words, Duration deadline, Waiter waiter) {
        return run(words, null, deadline, waiter);
    }

    public static CommandOutput run(List<String> words, @Nullable String input, Duration deadline, Waiter waiter) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        LocalCommand command = new LocalCommand(
                words,
                new PumpStreamHandler(
                        out, err, input == null ? null : new ByteArrayInputStream(input.getBytes(UTF_8))));
        try {
            waiter.until(
                    words.getFirst() + " to end", deadline, POLL, () -> Look.when(!command.running(), "it still ran"));
        } catch (TimedOut e) {
            throw new LabFault(LabFault.Severity.PASSING, String.valueOf(e.getMessage()), e);
        } finally {
            command.end();
        }
        IOException failure = command.result.getException();
        if (failure != null) {
            throw cannotRun(words, failure);
        }
        return new CommandOutput(command.result.getExitValue(), out.toString(UTF_8), err.toString(UTF_8));
    }

    public boolean running() {
        return !result.hasResult();
    }

    public void end() {
        if (running()) {
            watchdog.destroyProcess();
        }
    }

    private static LabFault cannotRun(List<String> words, IOException e) {
        return new LabFault(
                LabFault.Severity.LASTING,
                "cannot run " + words.getFirst() + ": "
                        + requireNonNullElse(e.getCause(), e).getMessage(),
                e);
    }
}
