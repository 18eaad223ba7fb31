package sots.replayd.run;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.UncheckedIOException;
import java.time.Instant;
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
import sots.replayd.attempt.Session;
import sots.replayd.chain.Chain;
import sots.replayd.chain.ChainFile;
import sots.replayd.checksum.Policy;
import sots.replayd.plan.Assessment;
import sots.replayd.plan.Conclusion;
import sots.replayd.plan.History;
import sots.replayd.plan.SaveComparer;
import sots.replayd.plan.StoredSaveComparer;
import sots.replayd.plan.Verdict;
import sots.replayd.shim.Build;
import sots.replayd.store.Blobs;
import sots.replayd.store.Sha;

/**
 * Appends to a run's log, and asks the plan again after each attempt. That is slow work, with a sync to disk and saves
 * to compare, so it has a lock of its own. Readers take the {@link #state} and never wait for it.
 */
public final class RunLog {
    private final RunContext context;
    private final RunFolder folder;
    private final Request request;

    // This object's lock guards all of these.
    private final List<Attempt> attempts = new ArrayList<>();
    private final Set<String> notes = new LinkedHashSet<>();
    private Event.@Nullable Inspected inspected;
    private List<String> inputNotes = List.of();
    private int resumedAfter;
    private Assessment assessment = new Assessment(new Assessment.Play(List.of()), List.of(), List.of());
    private @Nullable Conclusion conclusion;

    // These are written under the lock, and read without it.
    private volatile @Nullable Started started;
    private volatile RunState state;

    private record Started(RunSetup setup, RunWork work) {}

    public RunLog(RunContext context, RunFolder folder) {
        this.context = context.of(folder.id());
        this.folder = folder;
        request = folder.request();
        request.notes().stream().filter(note -> !InputsNote.isOne(note)).forEach(notes::add);
        folder.events().forEach(this::apply);
        if (request.task() instanceof CalibrateSpec) {
            // What a calibration has seen is kept in memory only, so its earlier attempts are of no use.
            resumedAfter = history().lastNumber();
        }
        assess();
        state = snapshot();
    }

    public RunState state() {
        return state;
    }

    /** Refuses a runner with another game. The run's first runner supplies the parts of the build that were not given. */
    public void inspect(String runner, Session session) {
        Inspection inspection = new Inspection(runner, session, folder);
        Optional<RunSetup> known = setup();
        Sha exe = inspection.checkedGame(known.isPresent() ? known.get().chain() : chain(), known.map(RunSetup::exe));
        if (known.isEmpty()) {
            Build build = inspection.build(request.task());
            if (build.config().flushesLazily()) {
                note("shim.cfg is installed with trace.flush=always, since the game is ended by force");
            }
            add(new Event.Inspected(build, exe));
        }
    }

    public void attempted(Attempt attempt) {
        Optional.ofNullable(started).ifPresent(run -> run.work().prepare(attempt));
        add(new Event.Attempted(attempt));
    }

    public void note(String text) {
        add(new Event.Noted(text));
    }

    /** Ends the run for a reason that is not its plan's, unless it has a verdict already. */
    public synchronized void end(Verdict verdict, String reason) {
        if (conclusion == null) {
            add(new Event.Ended(verdict, reason));
        }
    }

    /** Stores the report of a run that has its verdict. */
    public synchronized Report finish() {
        Conclusion end = requireNonNull(conclusion);
        RunStatus done = new RunStatus.Done(end.verdict(), end.reason(), Instant.now());
        try {
            if (started != null) {
                started.work().end();
                Optional.ofNullable(end.divergence())
                        .ifPresent(found -> DivergenceFiles.write(
                                folder, saves().files(), found, request.task().accept()));
            }
            Report report = Reports.of(state, done);
            folder.finish(report);
            return report;
        } catch (RuntimeException e) {
            note("the report could not be stored: " + FailureText.of(e));
            return Reports.of(state, done);
        }
    }

    /** The run's own files, and those of its chain. */
    public Saves saves() {
        return setup().map(RunSetup::saves).orElseGet(() -> savesWith(chain()));
    }

    private Optional<RunSetup> setup() {
        return Optional.ofNullable(started).map(Started::setup);
    }

    private synchronized void add(Event event) {
        try {
            folder.log(event);
            apply(event);
        } catch (UncheckedIOException diskFull) {
            // An attempt that is not on disk does not count. Notes and endings can still be reported.
            apply(
                    event instanceof Event.Noted || event instanceof Event.Ended
                            ? event
                            : new Event.Ended(Verdict.INCOMPLETE, FailureText.of(diskFull)));
        }
        if (event instanceof Event.Attempted || event instanceof Event.Inspected) {
            assess();
        }
        state = snapshot();
    }

    private void apply(Event event) {
        switch (event) {
            case Event.Inspected first -> inspected = first;
            case Event.Attempted(Attempt attempt) -> attempts.add(attempt);
            case Event.Noted(String text) -> notes.add(text);
            case Event.Ended(Verdict verdict, String reason) ->
                conclusion = requireNonNullElse(conclusion, Conclusion.of(verdict, reason));
            case Event.Resumed() -> {
                conclusion = null;
                resumedAfter = history().lastNumber();
            }
        }
    }

    private void assess() {
        if (inspected == null || (conclusion != null && started != null)) {
            return;
        }
        try {
            if (started == null) {
                started = start(inspected);
            }
            Assessment now = started.work().plan().assess(history());
            inputNotes = InputsNote.of(started.setup()).stream().toList();
            notes.addAll(started.work().keep(now));
            assessment = now;
            if (conclusion == null && now.next() instanceof Conclusion end) {
                conclusion = end;
            }
        } catch (RuntimeException e) {
            apply(new Event.Ended(Verdict.INCOMPLETE, FailureText.of(e)));
        }
    }

    private Started start(Event.Inspected found) {
        Chain chain = chain();
        Saves saves = savesWith(chain);
        SaveComparer comparer = new StoredSaveComparer(
                saves::read, saves.policy(), request.task().comparesStrictly());
        RunSetup setup = new RunSetup(context, folder, saves, comparer, chain, found.build(), found.exe());
        return new Started(setup, request.task().start(setup));
    }

    private RunState snapshot() {
        return new RunState(
                folder,
                request,
                history(),
                Optional.ofNullable(started).map(run -> run.setup().build()),
                assessment,
                Stream.of(notes, inputNotes, assessment.notes())
                        .flatMap(Collection::stream)
                        .toList(),
                Optional.ofNullable(conclusion));
    }

    private History history() {
        return new History(List.copyOf(attempts), resumedAfter, context.runners());
    }

    /** The run's first chain as it is now, if it has one and that exists. */
    private @Nullable Chain chain() {
        return chainFiles()
                .limit(1)
                .filter(ChainFile::exists)
                .map(ChainFile::read)
                .map(chain -> request.task().engine() == null ? chain : chain.forAnEngine())
                .findFirst()
                .orElse(null);
    }

    private Saves savesWith(@Nullable Chain chain) {
        Blobs files = chainFiles().map(ChainFile::files).reduce(folder.files(), Blobs::over);
        return new Saves(files, context.reader(), chain == null ? Policy.STRICT : chain.policy());
    }

    private Stream<ChainFile> chainFiles() {
        return request.task().chainsNeeded().stream().map(context.chains()::named);
    }
}
