package sots.replayd.run;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import sots.replayd.attempt.Attempt;
import sots.replayd.setup.Operator;
import sots.replayd.store.Home;
import sots.replayd.store.NotFound;
import sots.replayd.store.Refusal;

/** Reads runs, whether under way or done. Those that are done are read from disk, so their number does not slow the start. */
public final class Runs {
    private final Home home;
    private final Scheduler scheduler;
    /** Reports that a full disk kept from being stored, and those of unfinished runs that are damaged. */
    private final Map<Integer, Report> unstored = new ConcurrentHashMap<>();
    /** A run's chain never changes, so listing one chain's runs reads the other runs only once. */
    private final Map<Integer, String> chains = new ConcurrentHashMap<>();

    Runs(Home home, Scheduler scheduler) {
        this.home = home;
        this.scheduler = scheduler;
    }

    public RunFolder folder(int id) {
        RunFolder folder = RunFolder.of(home, id);
        if (!folder.holdsARun()) {
            throw new NotFound("there is no run " + id);
        }
        return folder;
    }

    public Report report(int id) {
        // Under the lock if it is not under way, since a resume takes the report away before it queues the run.
        return underWay(id).orElseGet(() -> scheduler.read(() -> underWay(id).orElseGet(() -> stored(id))));
    }

    /** Newest first, beginning below {@code before}. */
    public List<Report> page(int before, int size, @Nullable String chain) {
        return RunFolder.ids(home).stream()
                .filter(id -> id < before && (chain == null || chain.equals(chainOf(id))))
                .flatMap(id ->
                        readable(() -> underWay(id)
                                        .or(() -> finished(id))
                                        .orElseGet(() -> report(id))
                                        .brief())
                                .stream())
                .limit(size)
                .toList();
    }

    public List<Attempt> attempts(int id) {
        return scheduler
                .read(() -> scheduler.run(id).map(run -> List.copyOf(run.log().attempts())))
                .orElseGet(() -> folder(id).attempts());
    }

    /** The operator of a calibration that is under way. */
    public Optional<Operator> operator(int id) {
        return scheduler.read(
                () -> scheduler.run(id).flatMap(run -> run.log().work()).flatMap(RunWork::operator));
    }

    /** Removes the evidence of the runs that ended before then, and returns their ids. */
    public List<Integer> prune(Instant endedBefore) {
        List<Integer> pruned = new ArrayList<>();
        for (int id : RunFolder.ids(home)) {
            RunFolder folder = RunFolder.of(home, id);
            boolean old = !folder.pruned()
                    && readable(folder::report)
                            .map(Report::finished)
                            .filter(endedBefore::isAfter)
                            .isPresent();
            if (old && scheduler.read(() -> scheduler.run(id).isEmpty() && folder.markPruned())) {
                folder.removeEvidence();
                pruned.add(id);
            }
        }
        return pruned;
    }

    void finished(Report report) {
        if (RunFolder.of(home, report.id()).done()) {
            unstored.remove(report.id());
        } else {
            unstored.put(report.id(), report);
        }
    }

    private Optional<Report> underWay(int id) {
        return scheduler.run(id).map(ActiveRun::report);
    }

    private Report stored(int id) {
        RunFolder folder = folder(id);
        try {
            return Optional.ofNullable(unstored.get(id)).orElseGet(folder::report);
        } catch (Refusal e) {
            return Reports.damaged(folder, String.valueOf(e.getMessage()));
        }
    }

    /** Needs no lock. Empty unless the run's report is on disk and whole. */
    private Optional<Report> finished(int id) {
        return readable(RunFolder.of(home, id)::report);
    }

    private @Nullable String chainOf(int id) {
        return chains.computeIfAbsent(
                id,
                unused -> readable(() ->
                                requireNonNullElse(folder(id).request().task().chain(), ""))
                        .orElse(null));
    }

    /** Empty for a folder that is damaged, or that holds no run. */
    private static <T> Optional<T> readable(Supplier<T> read) {
        try {
            return Optional.of(read.get());
        } catch (Refusal e) {
            return Optional.empty();
        }
    }
}
