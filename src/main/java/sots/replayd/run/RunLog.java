package sots.replayd.run;

import static java.util.Objects.requireNonNull;

import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import sots.replayd.attempt.Attempt;
import sots.replayd.attempt.Saves;
import sots.replayd.chain.Chain;
import sots.replayd.chain.ChainFile;
import sots.replayd.checksum.Policy;
import sots.replayd.plan.Assessment;
import sots.replayd.plan.Conclusion;
import sots.replayd.plan.History;
import sots.replayd.plan.StoredSaveComparer;
import sots.replayd.plan.Verdict;
import sots.replayd.recipe.Inputs;
import sots.replayd.store.Blobs;

/** A run's log, and all that follows from it: the attempts, the plan's view of them, and how the run ends. */
final class RunLog {
    private static final String OTHER_INPUTS = "the chain was played with another recipe or other answers.";

    private final RunContext context;
    private final RunFolder folder;
    private final Request request;
    private final List<Attempt> attempts = new ArrayList<>();
    private final Set<String> notes = new LinkedHashSet<>();
    private Event.@Nullable Inspected inspected;
    private List<String> inputNotes = List.of();
    private int resumedAfter;
    private @Nullable RunSetup setup;
    private @Nullable RunWork work;
    private Assessment assessment = new Assessment(new Assessment.Play(List.of()), List.of(), List.of());
    private @Nullable Conclusion conclusion;

    RunLog(RunContext context, RunFolder folder) {
        this.context = context;
        this.folder = folder;
        request = folder.request();
        // The first release put this note into the request, where it went stale.
        request.notes().stream().filter(note -> !note.startsWith(OTHER_INPUTS)).forEach(notes::add);
        folder.events().forEach(this::apply);
        if (request.task() instanceof CalibrateSpec) {
            // What a calibration has seen does not outlast the daemon.
            resumedAfter = lastAttempt();
        }
        assess();
    }

    void add(Event event) {
        try {
            folder.log(event);
            apply(event);
        } catch (UncheckedIOException diskFull) {
            // An attempt that is not on disk does not count. Notes and endings can still be told.
            apply(
                    event instanceof Event.Noted || event instanceof Event.Ended
                            ? event
                            : new Event.Ended(Verdict.INCOMPLETE, FailureText.of(diskFull)));
        }
        if (event instanceof Event.Attempted || event instanceof Event.Inspected) {
            assess();
        }
    }

    private void apply(Event event) {
        if (event instanceof Event.Inspected first) {
            inspected = first;
        } else if (event instanceof Event.Attempted attempted) {
            attempts.add(attempted.attempt());
        } else if (event instanceof Event.Noted noted) {
            notes.add(noted.text());
        } else if (event instanceof Event.Ended ended && conclusion == null) {
            conclusion = Conclusion.of(ended.verdict(), ended.reason());
        } else if (event instanceof Event.Resumed) {
            conclusion = null;
            resumedAfter = lastAttempt();
        }
    }

    private void assess() {
        if (inspected == null || (conclusion != null && work != null)) {
            return;
        }
        try {
            if (work == null) {
                Saves saves = saves();
                setup = new RunSetup(
                        context,
                        saves,
                        new StoredSaveComparer(saves, request.task().strict()),
                        chain(),
                        inspected.build(),
                        inspected.exe());
                work = request.task().start(setup);
            }
            Assessment now = work.plan()
                    .assess(new History(
                            List.copyOf(attempts),
                            resumedAfter,
                            context.lab().vms().size()));
            inputNotes = otherInputs(requireNonNull(setup));
            notes.addAll(work.keep(now));
            assessment = now;
            if (conclusion == null && now.next() instanceof Conclusion end) {
                conclusion = end;
            }
        } catch (RuntimeException e) {
            apply(new Event.Ended(Verdict.INCOMPLETE, FailureText.of(e)));
        }
    }

    /** Worked out after each attempt, since a dialog may be taught while the run is under way or stopped. */
    private List<String> otherInputs(RunSetup started) {
        Chain.Origin origin = started.chain() == null ? null : started.chain().origin();
        if (origin == null) {
            return List.of();
        }
        Inputs then = new Inputs(origin.recipe());
        Inputs now = context.recognizer(context.recipe()).inputs();
        return then.notIn(now).isEmpty() && now.notIn(then).isEmpty()
                ? List.of()
                : List.of(OTHER_INPUTS + " Only then: " + then.notIn(now) + ". Only now: " + now.notIn(then));
    }

    /** The chain as it is now, if the run has one and it exists. */
    @Nullable
    Chain chain() {
        return chainFile().filter(ChainFile::exists).map(ChainFile::read).orElse(null);
    }

    private Saves saves() {
        Chain chain = chain();
        Blobs files = chainFile().map(file -> folder.files().over(file.files())).orElse(folder.files());
        return new Saves(files, context.reader(), chain == null ? Policy.STRICT : chain.policy());
    }

    private Optional<ChainFile> chainFile() {
        return Optional.ofNullable(request.task().chain()).map(context.chains()::named);
    }

    int lastAttempt() {
        return attempts.stream().mapToInt(Attempt::number).max().orElse(0);
    }

    /** Whether anything has been played since the run was started or resumed. */
    boolean underWay() {
        return lastAttempt() > resumedAfter;
    }

    RunFolder folder() {
        return folder;
    }

    Request request() {
        return request;
    }

    List<Attempt> attempts() {
        return attempts;
    }

    /** Those since the run was started or resumed. */
    List<Attempt> recentAttempts() {
        return attempts.stream()
                .filter(attempt -> attempt.number() > resumedAfter)
                .toList();
    }

    Assessment assessment() {
        return assessment;
    }

    List<String> notes() {
        return Stream.of(notes, inputNotes, assessment.notes())
                .flatMap(Collection::stream)
                .toList();
    }

    /** Empty until a guest has been inspected. */
    Optional<RunSetup> setup() {
        return Optional.ofNullable(work == null ? null : setup);
    }

    Optional<RunWork> work() {
        return Optional.ofNullable(work);
    }

    Optional<Conclusion> conclusion() {
        return Optional.ofNullable(conclusion);
    }
}
