package sots.replayd.scheduler;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import sots.replayd.attempt.Attempt;
import sots.replayd.plan.Verdict;
import sots.replayd.run.FailureText;
import sots.replayd.run.Intake;
import sots.replayd.run.RecordSpec;
import sots.replayd.run.Report;
import sots.replayd.run.Reports;
import sots.replayd.run.RunContext;
import sots.replayd.run.RunFolder;
import sots.replayd.run.RunLog;
import sots.replayd.run.RunSpec;
import sots.replayd.run.SuiteSpec;
import sots.replayd.run.VerifySpec;
import sots.replayd.store.Home;
import sots.replayd.store.NotFound;
import sots.replayd.store.Refusal;

/**
 * All runs of a home, under way or done. Those that are done are read from disk, so their number does not slow the start.
 * This object's lock lets one run at a time enter the queue or be pruned. No worker takes it.
 */
public final class Runs {
    private static final Logger LOG = LoggerFactory.getLogger(Runs.class);
    private static final int LONGEST_QUEUE = 100;

    private final RunContext context;
    private final Home home;
    private final Scheduler scheduler;

    /** Reports that a full disk kept from being stored, and those of unfinished runs that are damaged. */
    private final Map<Integer, Report> unstored = new ConcurrentHashMap<>();

    private volatile int lastId;

    Runs(RunContext context, Scheduler scheduler) {
        this.context = context;
        this.scheduler = scheduler;
        home = context.home();
    }

    /** Called once, at the start. */
    synchronized List<RunLog> unfinished() {
        List<RunLog> logs = new ArrayList<>();
        lastId = context.names().lastRun();
        for (int id : RunFolder.ids(home)) {
            lastId = Math.max(lastId, id);
            RunFolder folder = RunFolder.of(home, id);
            try {
                if (!folder.done() && folder.holdsARun()) {
                    logs.add(new RunLog(context, folder));
                }
            } catch (RuntimeException e) {
                String problem = FailureText.of(e);
                LOG.warn("run {} cannot go on: {}", id, problem);
                unstored.put(id, Reports.damaged(folder, problem));
            }
        }
        return logs;
    }

    public synchronized Report submit(Intake.CheckedRequest accepted) {
        if (accepted.namesVersion() != context.names().version()) {
            throw new Refusal("a chain was renamed, removed or imported while this request was checked; send it again");
        }
        RunFolder folder = RunFolder.of(home, lastId + 1);
        checkRoomFor(folder.id(), accepted.request().task());
        lastId = folder.id();
        folder.accept(accepted);
        return scheduler.enqueue(new RunLog(context, folder));
    }

    /** Also cancels the owner's unfinished verifies that have no chain but those of the new one. */
    public synchronized Report submitSuperseding(Intake.CheckedRequest accepted) {
        String owner = accepted.request().owner();
        if (owner == null) {
            throw new Refusal("supersede cancels your own runs, so it needs an owner");
        }
        List<ActiveRun> earlier = scheduler.inOrderOfPlay().stream()
                .filter(run -> owner.equalsIgnoreCase(run.state().request().owner()))
                .filter(run -> specOf(run) instanceof VerifySpec || specOf(run) instanceof SuiteSpec)
                .filter(run -> accepted.request().task().chains().containsAll(chainsNeeded(run.id(), specOf(run))))
                .toList();
        Report queued = submit(accepted);
        // From the back, so that no runner begins a run that is about to be cancelled.
        earlier.reversed()
                .forEach(run -> run.end(
                        Verdict.INCOMPLETE,
                        "superseded by run " + queued.header().id()));
        return queued;
    }

    public synchronized Report resume(int id) {
        Report report = report(id);
        if (report.done().filter(done -> done.verdict() == Verdict.INCOMPLETE).isEmpty()) {
            throw new Refusal("only an INCOMPLETE run can be resumed; run " + id + " is " + report.standing());
        }
        RunFolder folder = folder(id);
        folder.requireEvidence();
        checkRoomFor(id, folder.request().task());
        folder.reopen();
        return scheduler.enqueue(new RunLog(context, folder));
    }

    public Report cancel(int id) {
        scheduler
                .run(id)
                .orElseThrow(() -> new Refusal(
                        "run " + id + " is done already, with " + report(id).standing()))
                .end(Verdict.INCOMPLETE, "cancelled");
        return report(id);
    }

    public RunFolder folder(int id) {
        RunFolder folder = RunFolder.of(home, id);
        if (!folder.holdsARun()) {
            throw new NotFound("there is no run " + id);
        }
        return folder;
    }

    public Report report(int id) {
        return underWay(id).or(() -> readable(RunFolder.of(home, id)::report)).orElseGet(() -> withNoReportOnDisk(id));
    }

    /**
     * Renames, removes or imports a chain. No run can be queued meanwhile.
     *
     * @param names those that no unfinished run may need
     * @param change is given the id of the latest run
     */
    public synchronized void changeChains(List<String> names, IntConsumer change) {
        for (ActiveRun run : scheduler.active()) {
            chainsNeeded(run.id(), specOf(run)).stream()
                    .filter(names::contains)
                    .findFirst()
                    .ifPresent(name -> {
                        throw new Refusal(
                                "run " + run.id() + " needs the chain " + name + "; wait for it to end, or cancel it");
                    });
        }
        change.accept(lastId);
    }

    public List<Attempt> attempts(int id) {
        return scheduler
                .run(id)
                .map(run -> run.state().attempts())
                .orElseGet(() -> folder(id).attempts());
    }

    /** Removes the evidence of the runs that ended before then, and returns their ids. */
    public List<Integer> prune(Instant endedBefore) {
        List<Integer> pruned = new ArrayList<>();
        for (int id : RunFolder.ids(home)) {
            RunFolder folder = RunFolder.of(home, id);
            boolean old = !folder.pruned()
                    && readable(folder::report)
                            .flatMap(Report::done)
                            .filter(done -> done.finished().isBefore(endedBefore))
                            .isPresent();
            if (old && markPruned(folder)) {
                folder.removeEvidence();
                pruned.add(id);
            }
        }
        return pruned;
    }

    void finished(Report report) {
        int id = report.header().id();
        if (RunFolder.of(home, id).done()) {
            unstored.remove(id);
        } else {
            unstored.put(id, report);
        }
    }

    private synchronized boolean markPruned(RunFolder folder) {
        return scheduler.run(folder.id()).isEmpty() && folder.markPruned();
    }

    int lastId() {
        return lastId;
    }

    /** Oldest first. */
    List<Attempt> latestAttempts(int runs) {
        return RunFolder.ids(home).stream()
                .limit(runs)
                .sorted()
                .flatMap(id -> readable(() -> attempts(id)).stream())
                .flatMap(List::stream)
                .toList();
    }

    private void checkRoomFor(int id, RunSpec spec) {
        if (scheduler.active().size() >= LONGEST_QUEUE) {
            throw new Refusal("the queue is at its limit of " + LONGEST_QUEUE + " runs");
        }
        List<String> chains = chainsNeeded(id, spec);
        for (ActiveRun other : scheduler.active()) {
            if (spec instanceof RecordSpec
                    && specOf(other) instanceof RecordSpec recording
                    && chainsNeeded(other.id(), recording).getFirst().equals(chains.getFirst())) {
                throw new Refusal("run " + other.id() + " is recording " + chains.getFirst() + " already");
            }
        }
    }

    /** By their present names. Refuses a run whose chain was removed. */
    private List<String> chainsNeeded(int id, RunSpec spec) {
        return spec.chainsNeeded().stream()
                .map(name -> context.names().required(name, id))
                .toList();
    }

    private static RunSpec specOf(ActiveRun run) {
        return run.state().request().task();
    }

    private Optional<Report> underWay(int id) {
        return scheduler.run(id).map(ActiveRun::report);
    }

    /** Takes the lock, since a run that is entering the queue is for a moment neither in it nor done. */
    private synchronized Report withNoReportOnDisk(int id) {
        RunFolder folder = folder(id);
        try {
            return underWay(id).or(() -> Optional.ofNullable(unstored.get(id))).orElseGet(folder::report);
        } catch (Refusal e) {
            return Reports.damaged(folder, String.valueOf(e.getMessage()));
        }
    }

    /** Empty for a folder that is damaged, or that holds no run. */
    static <T> Optional<T> readable(Supplier<T> read) {
        try {
            return Optional.of(read.get());
        } catch (Refusal e) {
            return Optional.empty();
        }
    }
}
