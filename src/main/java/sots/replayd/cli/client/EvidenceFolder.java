package sots.replayd.cli.client;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import sots.replayd.store.AtomicFiles;
import sots.replayd.store.Home;
import sots.replayd.store.Refusal;
import sots.replayd.store.UserFiles;

/** The folder of {@code --out}. It holds one run's evidence and no other's, beside whatever else its owner keeps there. */
record EvidenceFolder(Path folder) {
    private static final List<String> OF_A_RUN =
            List.of("report.json", "divergence", "attempts", "files", "log.jsonl", "pruned", "request.json");

    /** Before the run, so that nobody waits for evidence that cannot be written. */
    void check(Home home) {
        if (folder.startsWith(home.runs().normalize())) {
            throw new Refusal("--out " + folder + " is among the daemon's own runs; choose another folder");
        }
        try {
            Files.delete(Files.createTempFile(Files.createDirectories(folder), ".", ".tmp"));
        } catch (IOException e) {
            throw new Refusal("--out: cannot write to " + folder + ": " + UserFiles.why(e), e);
        }
    }

    void removeEarlierRun() {
        if (Files.exists(folder.resolve("request.json")) && Files.exists(folder.resolve("report.json"))) {
            OF_A_RUN.stream().map(folder::resolve).forEach(AtomicFiles::deleteTree);
        }
    }

    void copy(Path run, List<String> names) {
        try {
            for (String name : names) {
                Path target = folder.resolve(name);
                Files.createDirectories(requireNonNull(target.getParent()));
                Files.copy(run.resolve(name), target, StandardCopyOption.REPLACE_EXISTING);
            }
        } catch (IOException e) {
            throw new UncheckedIOException("cannot copy the evidence to " + folder + ": " + UserFiles.why(e), e);
        }
    }

    void unpack(InputStream download) {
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
