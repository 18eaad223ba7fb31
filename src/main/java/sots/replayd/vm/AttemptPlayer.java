package sots.replayd.vm;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;
import sots.replayd.attempt.Attempt;
import sots.replayd.attempt.Job;
import sots.replayd.attempt.Saves;
import sots.replayd.checksum.Diff;
import sots.replayd.checksum.Digest;
import sots.replayd.checksum.Policy;
import sots.replayd.checksum.StateTree;
import sots.replayd.lab.LabFault;
import sots.replayd.lab.guest.Vm;
import sots.replayd.lab.lease.Lease;
import sots.replayd.recipe.Recipe;
import sots.replayd.recipe.ScreenRecognizer;
import sots.replayd.recipe.StartOver;
import sots.replayd.recipe.StepFailed;
import sots.replayd.screen.Picture;
import sots.replayd.shim.Trace;
import sots.replayd.store.Sha;
import sots.replayd.store.UserFiles;
import sots.replayd.waiting.Stopwatch;

/** Plays attempts on one leased VM, one after another, and keeps the game running between them where it may. */
final class AttemptPlayer {
    private static final int MOST_TOUCHED_PATHS = 10_000;

    private final Vm vm;
    private final Saves saves;
    private final LiveView live;
    private final GameDriver game;
    /** The turn that the game has just played, while it stays on the map. */
    private Attempt.@Nullable Played standingAt;

    /** An attempt's result, with its part of the trace. */
    private record TracedOutcome(
            Attempt.Outcome outcome, @Nullable Trace trace) {}

    AttemptPlayer(Vm vm, Lease lease, Recipe recipe, Saves saves, LiveView live) {
        this.vm = vm;
        this.saves = saves;
        this.live = live;
        game = new GameDriver(vm, lease, recipe, saves);
    }

    /** @param earlier the run's attempts since it was started or resumed */
    Attempt play(int number, Job job, ScreenRecognizer recognizer, Path runFolder, List<Attempt> earlier) {
        String folder = Attempt.folderOf(number, job);
        AttemptEvidence evidence = new AttemptEvidence(runFolder.resolve(folder), live);
        Instant started = Instant.now();
        Stopwatch watch = new Stopwatch();
        Attempt.Reached reached = wayTo(job);
        boolean onMap = standingAt != null;
        standingAt = null;
        TraceMarks marks = new TraceMarks(evidence);
        TracedOutcome result;
        Attempt.Played played = null;
        try {
            GameDriver.Surroundings play =
                    new GameDriver.Surroundings(recognizer, evidence, step -> stuckOn(earlier, job, step, runFolder));
            if (onMap && reached == Attempt.Reached.LOADED) {
                game.leaveMap(play);
            }
            while (played == null) {
                try {
                    played = turn(job, reached, play, marks);
                } catch (StartOver e) {
                    reached = Attempt.Reached.LAUNCHED;
                }
            }
            result = withShimFiles(played, evidence);
        } catch (StepFailed e) {
            result = failure(causeOf(e.sign()), e, e.unknownScreen(), evidence);
        } catch (NotThisTurn e) {
            result = failure(Attempt.Cause.INPUT, e, false, evidence);
        } catch (LabFault e) {
            result = failure(Attempt.Cause.LAB, e, false, evidence);
        }
        if (result.outcome() instanceof Attempt.Failed) {
            recognizer.attemptFailed();
        }
        TraceCmp.Judged judged =
                new TraceCmp(vm, evidence).judge(result.trace(), job.build().config());
        return new Attempt(
                number,
                job,
                vm.id(),
                reached,
                started,
                watch.elapsed().toMillis(),
                folder,
                evidence.pictures(),
                result.outcome(),
                judged.trace(),
                result.outcome() instanceof Attempt.Played ? marks.phases(result.trace()) : null,
                judged.failure());
    }

    /** The unknown screens on which earlier attempts at that turn timed out in that step. */
    private static List<Picture> stuckOn(List<Attempt> earlier, Job job, String step, Path runFolder) {
        return earlier.stream()
                .filter(attempt -> attempt.job().turn() == job.turn()
                        && attempt.outcome() instanceof Attempt.Failed failed
                        && failed.unknownScreen()
                        && failed.step().equals(step))
                .map(attempt -> runFolder.resolve(attempt.folder()).resolve(AttemptEvidence.FRAME))
                .filter(Files::exists)
                .map(file -> Picture.fromPng(file.toString(), UserFiles.read(file, 1 << 26)))
                .toList();
    }

    private Attempt.Reached wayTo(Job job) {
        if (job.start() == Job.Start.FRESH || !game.runs(job.build())) {
            return Attempt.Reached.LAUNCHED;
        }
        boolean atInput = job.start() == Job.Start.CONTINUE
                && standingAt != null
                && (standingAt.save().equals(job.input())
                        || standingAt.root().equals(saves.tree(job.input()).root()));
        return atInput ? Attempt.Reached.CONTINUED : Attempt.Reached.LOADED;
    }

    private Attempt.Played turn(Job job, Attempt.Reached reached, GameDriver.Surroundings play, TraceMarks marks) {
        if (reached == Attempt.Reached.LAUNCHED) {
            game.launch(job.build(), play);
        }
        ShimFiles shim = game.shim().orElseThrow();
        if (reached != Attempt.Reached.CONTINUED) {
            marks.loadBegins(shim);
            game.load(job.input(), play);
            marks.turnBegins(shim);
        }
        SavesFolder.Autosaves written = game.endTurn(job.turn(), play);
        CompletableFuture<Attempt.Played> meanwhile =
                CompletableFuture.supplyAsync(() -> checksum(job, reached, written));
        if (job.staysOnMap()) {
            game.stayOnMap(written, play);
        } else {
            marks.turnHasEnded(shim);
            game.quit(written, play);
        }
        try {
            Attempt.Played played = meanwhile.join();
            standingAt = job.staysOnMap() ? played : null;
            return played;
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    private Attempt.Played checksum(Job job, Attempt.Reached reached, SavesFolder.Autosaves written) {
        Sha preTurn = saves.files().put(written.preTurn().bytes);
        // Loading may change a state. A game that is played on was not loaded, so it may still equal the input.
        boolean asExpected = preTurn.equals(job.preTurn())
                || (reached == Attempt.Reached.CONTINUED
                        && touched(job.input(), written).isEmpty());
        List<String> touched = asExpected ? List.of() : touched(job.preTurn(), written);
        Digest root = StateTree.of(written.postTurn().save, saves.policy()).root();
        return new Attempt.Played(saves.files().put(written.postTurn().bytes), preTurn, root, touched);
    }

    private List<String> touched(Sha expected, SavesFolder.Autosaves written) {
        return Diff.between(
                        StateTree.of(saves.read(expected), Policy.RESAVE),
                        StateTree.of(written.preTurn().save, Policy.RESAVE))
                .stream()
                .map(difference -> difference.path().toString())
                .limit(MOST_TOUCHED_PATHS)
                .toList();
    }

    private TracedOutcome withShimFiles(Attempt.Played played, AttemptEvidence evidence) {
        evidence.step("Read the trace", null);
        ShimFiles shim = game.shim().orElseThrow();
        boolean ended = false;
        Optional<Trace> trace = Optional.empty();
        while (true) {
            try {
                if (trace.isEmpty()) {
                    trace = Optional.ofNullable(shim.collectTrace(evidence, ended));
                }
                Optional<Attempt.Outcome> complaint = shim.complaint(evidence, ended)
                        .map(reason -> new Attempt.Failed(
                                Attempt.Cause.SHIM, evidence.currentStep(), reason, false, null, null));
                return new TracedOutcome(complaint.orElse(played), trace.orElse(null));
            } catch (LabFault e) {
                if (ended || e.severity() != LabFault.Severity.FILE_BUSY) {
                    throw e;
                }
                // The game keeps its files to itself while it runs, and the next launch would overwrite them.
                game.forget();
                game.stop();
                ended = true;
            }
        }
    }

    /** Keeps what the lab can still give: the full frame, the log and the trace. */
    private TracedOutcome failure(
            Attempt.Cause cause, RuntimeException reason, boolean unknownScreen, AttemptEvidence evidence) {
        Optional<ShimFiles> shim = game.shim();
        game.forget();
        boolean framed = tried(
                () -> evidence.keep(AttemptEvidence.FRAME, vm.qm().screendump().png()));
        List<Trace> trace = new ArrayList<>();
        tried(() -> {
            game.stop();
            shim.ifPresent(files -> {
                Optional.ofNullable(files.collectTrace(evidence, true)).ifPresent(trace::add);
                files.complaint(evidence, true);
            });
        });
        Attempt.Failed failed = new Attempt.Failed(
                cause,
                evidence.currentStep(),
                String.valueOf(reason.getMessage()),
                unknownScreen,
                evidence.expectedScreen(),
                framed ? AttemptEvidence.FRAME : null);
        return new TracedOutcome(failed, trace.isEmpty() ? null : trace.getFirst());
    }

    private static boolean tried(Runnable work) {
        try {
            work.run();
            return true;
        } catch (LabFault e) {
            return false;
        }
    }

    private static Attempt.Cause causeOf(StepFailed.Symptom sign) {
        return switch (sign) {
            case NO_PROCESS -> Attempt.Cause.DIED;
            case STUCK -> Attempt.Cause.HUNG;
            case ELSEWHERE -> Attempt.Cause.INPUT;
        };
    }
}
