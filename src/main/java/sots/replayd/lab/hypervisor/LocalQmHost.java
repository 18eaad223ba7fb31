package sots.replayd.lab.hypervisor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.apache.commons.exec.PumpStreamHandler;
import sots.replayd.lab.CommandOutput;
import sots.replayd.lab.LabFault;
import sots.replayd.lab.LocalCommand;
import sots.replayd.store.UserFiles;
import sots.replayd.waiting.Stopped;
import sots.replayd.waiting.Waiter;

/** Runs {@code qm} as a local process, for a daemon on the Proxmox host. */
public record LocalQmHost(Duration deadline, Waiter waiter) implements QmHost {
    @Override
    public CommandOutput run(List<String> words) {
        return LocalCommand.run(words, deadline, waiter);
    }

    @Override
    public Pipe open(List<String> words, OutputStream output) {
        CompletableFuture<OutputStream> input = new CompletableFuture<>();
        PumpStreamHandler streams = new PumpStreamHandler(output, OutputStream.nullOutputStream()) {
            @Override
            public void setProcessInputStream(OutputStream stream) {
                input.complete(stream);
            }
        };
        List<String> detached =
                Stream.concat(Stream.of("setsid", "-w"), words.stream()).toList();
        try {
            LocalCommand command = new LocalCommand(detached, streams);
            return new LocalPipe(input.get(deadline.toMillis(), TimeUnit.MILLISECONDS), command);
        } catch (ExecutionException | TimeoutException e) {
            throw new LabFault(LabFault.Severity.LASTING, "cannot start `" + String.join(" ", detached) + "`", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Stopped();
        }
    }

    @Override
    public Optional<byte[]> read(String file) {
        return local(
                "reading " + file,
                () -> Files.exists(Path.of(file)) ? Optional.of(Files.readAllBytes(Path.of(file))) : Optional.empty());
    }

    @Override
    public void delete(String file) {
        local("removing " + file, () -> Files.deleteIfExists(Path.of(file)));
    }

    @Override
    public List<String> list(String folder) {
        return List.of(requireNonNullElse(new File(folder).list(), new String[0]));
    }

    private interface Io<T> {
        T get() throws IOException;
    }

    private static <T> T local(String what, Io<T> call) {
        try {
            return call.get();
        } catch (IOException e) {
            throw new LabFault(LabFault.Severity.PASSING, what + ": " + UserFiles.why(e), e);
        }
    }

    private record LocalPipe(OutputStream input, LocalCommand command) implements Pipe {
        @Override
        public void send(String line) {
            local("writing to qm", () -> {
                input.write((line + "\n").getBytes(UTF_8));
                input.flush();
                return true;
            });
        }

        @Override
        public void endInput() {
            local("writing to qm", () -> {
                input.close();
                return true;
            });
        }

        @Override
        public boolean running() {
            return command.running();
        }

        @Override
        public void close() {
            command.end();
        }
    }
}
