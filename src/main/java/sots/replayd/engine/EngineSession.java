package sots.replayd.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Executable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import sots.replayd.attempt.Attempt;
import sots.replayd.attempt.Job;
import sots.replayd.attempt.Saves;
import sots.replayd.attempt.Session;
import sots.replayd.attempt.SessionRequest;
import sots.replayd.checksum.StateTree;
import sots.replayd.save.Save;
import sots.replayd.shim.ShimConfig;
import sots.replayd.store.Refusal;
import sots.replayd.store.Sha;
import sots.replayd.store.UserFiles;
import sots.replayd.waiting.Stopwatch;
import sots.replayd.waiting.Waiter;

/** Plays each job in a new process of the engine, on a copy of the input. */
record EngineSession(EngineRunner runner, EngineCommand command, SessionRequest request) implements Session {
    private static final int LINES_SHOWN = 5;
    private static final int BYTES_SHOWN = 1000;

    @Override
    public Executable game() {
        return new Executable("engine", Sha.of(command.text().getBytes(UTF_8)));
    }

    @Override
    public byte[] installedDll() {
        throw new Refusal("an engine has no shim");
    }

    @Override
    public ShimConfig installedConfig() {
        return ShimConfig.EMPTY;
    }

    @Override
    public void checkReachable() {}

    @Override
    public Attempt play(int number, Job job, List<Attempt> earlier) {
        String name = Attempt.folderOf(number, job);
        Instant started = Instant.now();
        Stopwatch watch = new Stopwatch();
        Attempt.Outcome outcome;
        try {
            outcome = play(job, Files.createDirectories(request.folder().resolve(name)));
        } catch (IOException e) {
            throw new UncheckedIOException("cannot use " + request.folder().resolve(name) + ": " + UserFiles.why(e), e);
        }
        return new Attempt(
                number,
                job,
                runner.id(),
                Attempt.Reached.LAUNCHED,
                started,
                watch.elapsed().toMillis(),
                name,
                List.of(),
                outcome,
                null,
                null,
                null);
    }

    @Override
    public Optional<String> release() {
        return Optional.empty();
    }

    private Attempt.Outcome play(Job job, Path folder) throws IOException {
        Saves saves = request.saves();
        Path input = Files.write(folder.resolve("input.sav"), saves.files().get(job.input()));
        Path output = folder.resolve("output.sav");
        Path log = folder.resolve("engine.log");
        OptionalInt exit = runner.newProcess().run(command.words(input, output), command.timeout(), log);
        runner.throwIfStopped();
        Files.deleteIfExists(input);
        if (exit.isEmpty()) {
            return failed(Attempt.Cause.HUNG, "did not end within " + Waiter.inWords(command.timeout()), log);
        }
        if (exit.getAsInt() != 0) {
            return failed(Attempt.Cause.DIED, "exited with " + exit.getAsInt(), log);
        }
        if (!Files.isRegularFile(output)) {
            return failed(Attempt.Cause.DIED, "exited with 0, and wrote no output", log);
        }
        try {
            byte[] written = UserFiles.read(output, 256L << 20);
            Save save = saves.reader().read("its output", written);
            var _ = save.turn();
            Attempt.Played played = new Attempt.Played(
                    saves.files().put(written),
                    job.preTurn(),
                    StateTree.of(save, saves.policy()).root(),
                    List.of());
            Files.delete(output);
            return played;
        } catch (Refusal noSave) {
            return failed(Attempt.Cause.DIED, "wrote no save that can be read (" + noSave.getMessage() + ")", log);
        }
    }

    private static Attempt.Failed failed(Attempt.Cause cause, String what, Path log) throws IOException {
        List<String> lines;
        try (InputStream in = Files.newInputStream(log)) {
            in.skipNBytes(Math.max(0, Files.size(log) - BYTES_SHOWN));
            lines = new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.isBlank())
                    .toList();
        }
        String last = lines.isEmpty()
                ? "; it printed nothing"
                : "; its last lines: "
                        + String.join(" | ", lines.subList(Math.max(0, lines.size() - LINES_SHOWN), lines.size()));
        return new Attempt.Failed(cause, "Run the engine", "the engine " + what + last, false, null, null);
    }
}
