package sots.replayd.cli;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import sots.replayd.run.Report;
import sots.replayd.store.Refusal;
import sots.replayd.store.UserFiles;

/** What a command does with a run that it has queued. */
final class FollowOptions {
    @Option(names = "--detach", description = "Print the queued run and return.")
    private boolean detach;

    @Option(names = "--out", paramLabel = "DIR", description = "Download the run's evidence into this folder.")
    private @Nullable Path out;

    @Mixin
    private JsonOption json;

    private final List<Consumer<Report>> afterwards = new ArrayList<>();

    /** Something more to do with the finished run. */
    void then(Consumer<Report> action) {
        afterwards.add(action);
    }

    void check() {
        if (detach && (out != null || !afterwards.isEmpty())) {
            throw new Refusal("--detach does not wait for the run, so it has nothing to write to a file");
        }
    }

    int follow(Console console, Report queued) {
        if (detach) {
            json.print(console, queued, () -> ReportText.print(console, queued));
            return 0;
        }
        Client client = new Client(console);
        Report done = new Follower(console, client, json.on ? console.err() : console.out()).untilDone(queued);
        json.print(console, done, () -> ReportText.print(console, done));
        afterwards.forEach(action -> action.accept(done));
        if (out != null) {
            unpack(
                    client.download("/api/runs/" + done.id() + "/evidence.zip"),
                    out.toAbsolutePath().normalize());
        }
        return requireNonNull(done.verdict()).exitCode();
    }

    private static void unpack(InputStream download, Path folder) {
        try (ZipInputStream zip = new ZipInputStream(download)) {
            for (ZipEntry entry; (entry = zip.getNextEntry()) != null; ) {
                Path file = folder.resolve(entry.getName()).normalize();
                if (!file.startsWith(folder)) {
                    throw new IOException(entry.getName() + " would leave the folder");
                }
                Files.createDirectories(requireNonNull(file.getParent()));
                Files.copy(zip, file, StandardCopyOption.REPLACE_EXISTING);
            }
        } catch (IOException e) {
            throw new UncheckedIOException("cannot download the evidence to " + folder + ": " + UserFiles.why(e), e);
        }
    }
}
