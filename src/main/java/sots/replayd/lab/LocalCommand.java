package sots.replayd.lab;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.apache.commons.exec.CommandLine;
import org.apache.commons.exec.DefaultExecutor;
import org.apache.commons.exec.ExecuteWatchdog;
import org.apache.commons.exec.PumpStreamHandler;
import sots.replayd.waiting.Waiter;

/** Runs a program on this host, with no shell between. */
public final class LocalCommand {
    private LocalCommand() {}

    public static Output run(List<String> words, Duration deadline) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        PumpStreamHandler streams = new PumpStreamHandler(out, err);
        streams.setStopTimeout(Duration.ofSeconds(1));
        ExecuteWatchdog watchdog =
                ExecuteWatchdog.builder().setTimeout(deadline).get();
        try {
            int exit = executor(streams, watchdog).execute(line(words));
            if (!watchdog.killedProcess()) {
                return new Output(exit, out.toString(UTF_8), err.toString(UTF_8));
            }
        } catch (IOException e) {
            if (!watchdog.killedProcess()) {
                throw new LabFault(LabFault.Kind.LASTING, "cannot run " + words.get(0) + ": " + e.getMessage(), e);
            }
        }
        throw new LabFault(
                LabFault.Kind.PASSING, "`" + String.join(" ", words) + "` did not end in " + Waiter.inWords(deadline));
    }

    static DefaultExecutor executor(PumpStreamHandler streams, ExecuteWatchdog watchdog) {
        DefaultExecutor executor =
                DefaultExecutor.builder().setExecuteStreamHandler(streams).get();
        executor.setWatchdog(watchdog);
        executor.setExitValues(null);
        return executor;
    }

    static CommandLine line(List<String> words) {
        return new CommandLine(words.get(0))
                .addArguments(words.subList(1, words.size()).toArray(String[]::new), false);
    }
}
