package sots.replayd.engine;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.commons.exec.CommandLine;
import org.apache.commons.exec.DefaultExecutor;
import org.apache.commons.exec.ProcessDestroyer;
import org.apache.commons.exec.PumpStreamHandler;
import org.jspecify.annotations.Nullable;
import sots.replayd.store.Refusal;
import sots.replayd.store.UserFiles;

/** One start of the engine. When it ends, so does every process that it has started. */
final class EngineProcess {
    /** A child that outlives the engine gets a new parent, but keeps its environment. So it is known by this variable. */
    private static final String TAG = "REPLAYD_ENGINE_PLAY";

    private final String tag = UUID.randomUUID().toString();
    private volatile @Nullable Process process;
    private volatile boolean killed;

    /** Returns the exit code, or nothing if the time ran out. Its output and its errors both go to {@code log}. */
    OptionalInt run(List<String> words, Duration timeout, Path log) {
        CompletableFuture<Boolean> timedOut =
                new CompletableFuture<Boolean>().completeOnTimeout(true, timeout.toMillis(), TimeUnit.MILLISECONDS);
        CompletableFuture<Void> _ = timedOut.thenAccept(late -> {
            if (late) {
                kill();
            }
        });
        Map<String, String> environment = new HashMap<>(System.getenv());
        environment.put(TAG, tag);
        try (OutputStream out = Files.newOutputStream(log)) {
            int exit = executor(out, () -> timedOut.complete(false))
                    .execute(
                            new CommandLine(words.getFirst())
                                    .addArguments(words.subList(1, words.size()).toArray(String[]::new), false),
                            environment);
            return timedOut.getNow(false) ? OptionalInt.empty() : OptionalInt.of(exit);
        } catch (IOException e) {
            if (process == null) {
                throw new Refusal(
                        "cannot start the engine " + words.getFirst() + ": "
                                + requireNonNullElse(e.getCause(), e).getMessage(),
                        e);
            }
            throw new UncheckedIOException("cannot keep the engine's output in " + log + ": " + UserFiles.why(e), e);
        } finally {
            timedOut.complete(false);
        }
    }

    /** Any thread may call it, also before the start. */
    void kill() {
        killed = true;
        Process started = process;
        if (started != null) {
            List<ProcessHandle> children = started.descendants().toList();
            started.toHandle().destroyForcibly();
            children.forEach(ProcessHandle::destroyForcibly);
        }
    }

    private DefaultExecutor executor(OutputStream out, Runnable onExit) {
        PumpStreamHandler streams = new PumpStreamHandler(out) {
            @Override
            public void stop() {
                onExit.run();
                killTagged();
                try {
                    super.stop();
                } catch (IOException stillOpen) {
                    // A process that has escaped keeps the output open. The engine's own is in the log by now.
                }
            }
        };
        streams.setStopTimeout(Duration.ofMillis(1));
        DefaultExecutor executor =
                DefaultExecutor.builder().setExecuteStreamHandler(streams).get();
        executor.setExitValues(null);
        executor.setProcessDestroyer(new ProcessDestroyer() {
            @Override
            public boolean add(Process started) {
                process = started;
                if (killed) {
                    kill();
                }
                return true;
            }

            @Override
            public boolean remove(Process ended) {
                return true;
            }

            @Override
            public int size() {
                return 1;
            }
        });
        return executor;
    }

    private void killTagged() {
        List<ProcessHandle> left;
        do {
            left = ProcessHandle.allProcesses().filter(this::isTagged).toList();
            left.forEach(ProcessHandle::destroyForcibly);
        } while (!left.isEmpty());
    }

    private boolean isTagged(ProcessHandle other) {
        try {
            return Files.readString(Path.of("/proc", String.valueOf(other.pid()), "environ"), ISO_8859_1)
                    .contains(tag);
        } catch (IOException goneOrNotOurs) {
            return false;
        }
    }
}
