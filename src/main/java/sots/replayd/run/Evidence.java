package sots.replayd.run;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import sots.replayd.attempt.Attempt;
import sots.replayd.plan.Conclusion;
import sots.replayd.store.Sha;
import sots.replayd.store.UserFiles;

/** The files of a run that are handed out, by their names within its folder. */
public final class Evidence {
    private Evidence() {}

    public static List<String> all(RunFolder folder) {
        try (Stream<Path> tree = Files.walk(folder.path())) {
            return tree.filter(Files::isRegularFile)
                    .map(file -> folder.path().relativize(file).toString())
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException("cannot read " + folder.path() + ": " + UserFiles.why(e), e);
        }
    }

    /** The report, the saves that it tells of, and the attempts that went wrong. A good turn has nothing here. */
    public static List<String> brief(RunFolder folder, Report report) {
        List<String> wanted = new ArrayList<>(List.of("request.json", "report.json", "pruned", DivergenceFiles.FOLDER));
        Optional.ofNullable(report.result().divergence()).ifPresent(found -> wanted.add(found.evidence()));
        if (report.done().filter(done -> done.verdict().passes()).isEmpty()) {
            folder.attempts().reversed().stream()
                    .filter(attempt -> attempt.outcome() instanceof Attempt.Failed)
                    .findFirst()
                    .ifPresent(attempt -> wanted.add(attempt.folder()));
        }
        List<String> saves = Stream.concat(Stream.of(report), report.chains().stream())
                .flatMap(Evidence::saves)
                .map(Sha::hex)
                .toList();
        return all(folder).stream()
                .filter(name -> wanted.stream().anyMatch(Path.of(name)::startsWith)
                        || saves.stream().anyMatch(name::contains))
                .toList();
    }

    /** Those that the folder {@code divergence} does not have. */
    private static Stream<Sha> saves(Report report) {
        return switch (report.result()) {
            case RunResult.OfSweep sweep -> sweep.sweep().stream().map(Conclusion.SweepRow::save);
            case RunResult.OfVerify verify ->
                Stream.of(
                                Stream.ofNullable(verify.replay() == null ? verify.divergence() : null),
                                Stream.ofNullable(verify.unconfirmedDivergence()),
                                verify.laterDivergences().stream())
                        .flatMap(divergences -> divergences)
                        .flatMap(divergence -> Stream.ofNullable(divergence.actual()));
            default -> Stream.empty();
        };
    }
}
