package sots.replayd.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import sots.replayd.plan.Divergence;
import sots.replayd.shim.Build;
import sots.replayd.store.AtomicFiles;
import sots.replayd.store.Blobs;
import sots.replayd.store.ShellWords;
import sots.replayd.store.UserFiles;

/** Everything that someone needs to study a divergent turn, under plain names in one folder of the run. */
final class DivergenceFiles {
    static final String FOLDER = "divergence";
    static final String RULES = FOLDER + "/accept.yml";

    private DivergenceFiles() {}

    static void write(RunFolder run, Blobs files, Divergence divergence, @Nullable String rules) {
        Path folder = run.path().resolve(FOLDER);

        AtomicFiles.write(folder.resolve("input.sav"), files.get(divergence.input()));
        AtomicFiles.write(folder.resolve("expected.sav"), files.get(divergence.expected()));
        if (divergence.actual() != null) {
            AtomicFiles.write(folder.resolve("actual.sav"), files.get(divergence.actual()));
        }
        String diff = divergence.differences().stream()
                .map(leaf -> leaf.line() + "\n")
                .collect(Collectors.joining());
        AtomicFiles.write(folder.resolve("diff.txt"), diff.getBytes(UTF_8));
        Build build = divergence.build();
        if (build != null) {
            AtomicFiles.write(folder.resolve("binkw32.dll"), files.get(build.dll()));
            AtomicFiles.write(folder.resolve("shim.cfg"), build.config().text());
        }
        if (rules != null) {
            AtomicFiles.write(run.path().resolve(RULES), rules.getBytes(UTF_8));
        }
        Stream.of("trace.jsonl", "tracecmp.txt", "tracecmp.json", "shim.log", "engine.log")
                .forEach(name -> copy(run.path().resolve(divergence.evidence()).resolve(name), folder.resolve(name)));
    }

    private static void copy(Path from, Path to) {
        try {
            if (Files.exists(from)) {
                Files.copy(from, to, StandardCopyOption.REPLACE_EXISTING);
            }
        } catch (IOException e) {
            throw new UncheckedIOException("cannot copy " + from + ": " + UserFiles.why(e), e);
        }
    }

    static String replayCommand(RunFolder run, String chain, Divergence divergence) {
        Path folder = run.path().resolve(FOLDER);
        Integer loaded = divergence.playedOnFrom();
        return "replayd verify " + chain + " --turns " + (loaded == null ? divergence.turn() : loaded + 1) + ".."
                + divergence.turn()
                + " --shim " + ShellWords.of(folder.resolve("binkw32.dll")) + " --shim-cfg "
                + ShellWords.of(folder.resolve("shim.cfg"))
                + (requireNonNull(divergence.build()).config().testsAnyHook() ? "" : " --no-new-code")
                + (loaded == null ? "" : " --continuous");
    }
}
