package sots.replayd.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import sots.replayd.api.JUnitXml;
import sots.replayd.api.RunView;
import sots.replayd.store.AtomicFiles;
import sots.replayd.store.Refusal;

/** The file of {@code --junit}. */
final class JUnitFile {
    private JUnitFile() {}

    /** Whether an earlier verify wrote that file, and this one can. */
    static boolean isOne(Path file) {
        try {
            return Files.isWritable(file.resolveSibling(".")) && JUnitXml.isOurs(Files.readString(file));
        } catch (IOException _) {
            return false;
        }
    }

    /** Written before the run, so that an earlier green file never stands for it. */
    static void writeNoVerdict(Path file, String why) {
        try {
            AtomicFiles.write(file, JUnitXml.noVerdict(why).getBytes(UTF_8));
        } catch (UncheckedIOException e) {
            throw new Refusal("--junit: " + e.getMessage(), e);
        }
    }

    static void write(Path file, RunView run) {
        AtomicFiles.write(file, JUnitXml.of(run).getBytes(UTF_8));
    }
}
