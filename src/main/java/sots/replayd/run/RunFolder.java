package sots.replayd.run;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import sots.replayd.attempt.Attempt;
import sots.replayd.screen.Picture;
import sots.replayd.store.AtomicFiles;
import sots.replayd.store.Blobs;
import sots.replayd.store.Home;
import sots.replayd.store.Json;
import sots.replayd.store.NotFound;
import sots.replayd.store.Refusal;
import sots.replayd.store.UserFiles;
import tools.jackson.core.JacksonException;

/** One run on disk. It is in the queue for as long as it has a request and no report. */
public record RunFolder(int id, Path path) {
    public static RunFolder of(Home home, int id) {
        return new RunFolder(id, home.runs().resolve(String.valueOf(id)));
    }

    /** Newest first. */
    public static List<Integer> ids(Home home) {
        return Stream.of(requireNonNullElse(home.runs().toFile().list(), new String[0]))
                .filter(name -> name.length() < 10 && name.chars().allMatch(Character::isDigit))
                .map(Integer::valueOf)
                .sorted(Comparator.reverseOrder())
                .toList();
    }

    boolean accepted() {
        return Files.exists(path.resolve("request.json"));
    }

    /** False for the uploads of a request that was never accepted. */
    public boolean holdsARun() {
        return accepted() || done() || Files.exists(path.resolve("log.jsonl"));
    }

    public boolean done() {
        return Files.exists(path.resolve("report.json"));
    }

    Blobs files() {
        return new Blobs(path.resolve("files"));
    }

    public Request request() {
        return Json.readWhole(path.resolve("request.json"), Request.FORMAT, Request.class);
    }

    public void accept(Intake.CheckedRequest accepted) {
        accepted.files().forEach(files()::put);
        Json.write(path.resolve("request.json"), accepted.request());
    }

    List<Event> events() {
        Path log = path.resolve("log.jsonl");
        try {
            return Files.exists(log) ? Json.linesWhole(AtomicFiles.readStored(log), Event.class) : List.of();
        } catch (JacksonException e) {
            throw Json.damaged(log, e);
        }
    }

    void log(Event event) {
        AtomicFiles.appendLine(path.resolve("log.jsonl"), Json.line(event));
    }

    /** Those of a suite at one of its chains, or all those of any other run. */
    List<Attempt> attemptsOn(String chain) {
        return attempts().stream()
                .filter(attempt ->
                        attempt.job().chain() == null || attempt.job().chain().equals(chain))
                .toList();
    }

    public List<Attempt> attempts() {
        return events().stream()
                .flatMap(event ->
                        event instanceof Event.Attempted attempted ? Stream.of(attempted.attempt()) : Stream.empty())
                .toList();
    }

    public Report report() {
        return ReportFile.read(path.resolve("report.json"));
    }

    void finish(Report report) {
        ReportFile.write(path.resolve("report.json"), report);
    }

    /** Puts a run that is done back among the unfinished ones. */
    public void reopen() {
        // A damaged log is refused before anything is changed.
        var _ = events();
        log(new Event.Resumed());
        AtomicFiles.deleteTree(path.resolve("report.json"));
        AtomicFiles.deleteTree(path.resolve(DivergenceFiles.FOLDER));
    }

    public boolean pruned() {
        return Files.exists(path.resolve("pruned"));
    }

    /** Comes first, so that a half-pruned run is never resumed. False if it had the mark already. */
    public boolean markPruned() {
        try {
            return path.resolve("pruned").toFile().createNewFile();
        } catch (IOException e) {
            throw new UncheckedIOException("cannot prune " + path + ": " + UserFiles.why(e), e);
        }
    }

    public void removeEvidence() {
        Stream.of("log.jsonl", "files", "attempts", DivergenceFiles.FOLDER)
                .map(path::resolve)
                .forEach(AtomicFiles::deleteTree);
    }

    public void requireEvidence() {
        if (pruned()) {
            throw new Refusal("the evidence of run " + id + " has been pruned; start a new run");
        }
    }

    /** The screen as it was when an attempt failed. */
    public Picture frame(int attempt) {
        String name = attempts().stream()
                .filter(one -> one.number() == attempt
                        && one.outcome() instanceof Attempt.Failed failed
                        && failed.frame() != null)
                .map(one -> one.folder() + "/" + one.failed().frame())
                .findFirst()
                .orElseThrow(() -> new NotFound("attempt " + attempt + " of run " + id + " has no frame of a failure"));
        return Picture.fromPng(name, UserFiles.read(file(name), 1 << 26));
    }

    /** A file of the run's evidence. The name cannot lead out of the folder. */
    public Path file(String name) {
        Path file = name.indexOf('\0') < 0 ? path.resolve(name).normalize() : path;
        if (!file.startsWith(path.normalize()) || !Files.isRegularFile(file)) {
            throw new NotFound("run " + id + " has no file " + name);
        }
        return file;
    }
}
