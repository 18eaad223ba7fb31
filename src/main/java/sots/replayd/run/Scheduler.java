package sots.replayd.run;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import sots.replayd.attempt.Attempt;
import sots.replayd.plan.Verdict;
import sots.replayd.store.Refusal;
import sots.replayd.waiting.Stopwatch;

/**
 * The queue. A free VM takes work from the oldest run that has any for it.
 *
 * <p>One lock guards every {@link ActiveRun}. The status takes only the reports that runs publish, and never waits for it.
 */
public final class Scheduler implements AutoCloseable {
    private static final int LONGEST_QUEUE = 100;
    private static final Logger LOG = LoggerFactory.getLogger(Scheduler.class);
    private static final Duration TICK = Duration.ofMillis(250);

    private final RunContext context;
    private final NavigableMap<Integer, ActiveRun> queue = new ConcurrentSkipListMap<>();
    private final WorkerPool crew;
    private final Runs runs;
    private final List<RunListener> observers = new ArrayList<>();
    private int lastId;
    private volatile boolean closing;

    public Scheduler(RunContext context) {
        this.context = context;
        crew = new WorkerPool(this, context);
        runs = new Runs(context.home(), this);
        for (int id : RunFolder.ids(context.home())) {
            lastId = Math.max(lastId, id);
            RunFolder folder = RunFolder.of(context.home(), id);
            try {
                if (!folder.done() && folder.holdsARun()) {
                    ActiveRun run = new ActiveRun(new RunLog(context, folder));
                    // A daemon that was killed may have left any guest changed for it.
                    crew.workers().forEach(worker -> run.engage(worker.id()));
                    queue.put(id, run);
                }
            } catch (RuntimeException e) {
                Report damaged = Reports.damaged(folder, FailureText.of(e));
                LOG.warn("run {} cannot go on: {}", id, damaged.reason());
                runs.finished(damaged);
            }
        }
    }

    public synchronized void start(RunListener observer) {
        observers.add(observer);
        crew.workers().forEach(Worker::start);
        Thread clock = new Thread(this::watchWaitingRuns, "max-wait");
        clock.setDaemon(true);
        clock.start();
    }

    public WorkerPool crew() {
        return crew;
    }

    public Runs runs() {
        return runs;
    }

    /** The runs that are not done, oldest first. */
    public List<Report> queue() {
        return queue.values().stream().map(ActiveRun::report).toList();
    }

    public synchronized Report cancel(int id) {
        ActiveRun run = run(id).orElseThrow(() -> new Refusal(
                "run " + id + " is done already, with " + runs.report(id).verdict()));
        change(run, () -> run.end(Verdict.INCOMPLETE, "cancelled"));
        return run.report();
    }

    public synchronized Report resume(int id) {
        Report report = runs.report(id);
        if (report.verdict() != Verdict.INCOMPLETE) {
            throw new Refusal("only an INCOMPLETE run can be resumed; run " + id + " is "
                    + requireNonNullElse(report.verdict(), report.state()));
        }
        RunFolder folder = runs.folder(id);
        folder.requireEvidence();
        checkRoomFor(folder.request().task());
        // A damaged log is refused before anything is changed.
        List<Event> unused = folder.events();
        folder.log(new Event.Resumed());
        folder.reopen();
        return enqueue(folder);
    }

    synchronized Report submit(Request request, List<byte[]> uploads) {
        checkRoomFor(request.task());
        RunFolder folder = RunFolder.of(context.home(), ++lastId);
        uploads.forEach(folder.files()::put);
        folder.accept(request);
        return enqueue(folder);
    }

    private void checkRoomFor(RunSpec task) {
        if (queue.size() >= LONGEST_QUEUE) {
            throw new Refusal("the queue is at its limit of " + LONGEST_QUEUE + " runs");
        }
        for (ActiveRun run : queue.values()) {
            if (task instanceof RecordSpec
                    && run.log().request().task() instanceof RecordSpec other
                    && other.chain().equals(task.chain())) {
                throw new Refusal("run " + run.id() + " is recording " + other.chain() + " already");
            }
        }
    }

    private Report enqueue(RunFolder folder) {
        ActiveRun run = new ActiveRun(new RunLog(context, folder));
        queue.put(run.id(), run);
        Report queued = run.report();
        change(run, () -> {});
        return queued;
    }

    Optional<ActiveRun> run(int id) {
        return Optional.ofNullable(queue.get(id));
    }

    /** Waits for a run that wants this VM, and engages it. Empty once {@code patience} is up or the worker is needed. */
    synchronized Optional<ActiveRun> awaitRun(Worker worker, Duration patience) throws InterruptedException {
        Stopwatch waited = new Stopwatch();
        while (!closing && !worker.hasChores() && !waited.past(patience)) {
            for (ActiveRun run : queue.values()) {
                if (crew.mayWork(worker, run) && run.offer(worker.id())) {
                    worker.assign(run);
                    run.publish();
                    return Optional.of(run);
                }
            }
            wait(Math.max(1, patience.minus(waited.elapsed()).toMillis()));
        }
        return Optional.empty();
    }

    synchronized <T> T read(Supplier<T> question) {
        return question.get();
    }

    /** Every change of a run goes through here. */
    synchronized void change(ActiveRun run, Runnable change) {
        if (queue.get(run.id()) != run) {
            return;
        }
        change.run();
        if (run.log().conclusion().isPresent()) {
            crew.workers().forEach(worker -> worker.interrupt(run));
        }
        run.publish();
        Report report = run.report();
        if (report.state() == Report.State.DONE) {
            runs.finished(report);
            queue.remove(run.id());
            observers.forEach(observer -> observer.finished(report));
            LOG.info("run {}: {}: {}", run.id(), report.verdict(), report.reason());
        }
        notifyAll();
    }

    /** Logs the attempt and claims the next in one step, so that an idle VM does not snatch a recording's one job. */
    synchronized void attempted(ActiveRun run, Attempt attempt) {
        observers.forEach(observer -> observer.attempted(attempt));
        change(run, () -> {
            run.attempted(attempt);
            run.claim(attempt.vm());
        });
    }

    /** The worker has finished, or failed to finish, whatever an earlier daemon left on its guest. */
    synchronized void recovered(Worker worker, List<String> notes) {
        for (ActiveRun run : queue.values()) {
            if (run.engages(worker.id())) {
                change(run, () -> {
                    notes.forEach(note -> run.log().add(new Event.Noted(note)));
                    run.leave(worker.id());
                });
            }
        }
    }

    synchronized void wake() {
        notifyAll();
    }

    boolean closing() {
        return closing;
    }

    private synchronized void watchWaitingRuns() {
        try {
            while (!closing) {
                wait(
                        queue.values().stream()
                                        .anyMatch(run -> run.log().request().maxWait() != null)
                                ? TICK.toMillis()
                                : 0);
                // Not while a VM is free to take it, or --max-wait 0 would never run.
                queue.values().stream()
                        .filter(run -> run.overdue() && !crew.anyIdle(run))
                        .forEach(run -> change(run, () -> run.giveUp(crew.holders())));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Stops all work and restores the guests. Unfinished runs stay queued on disk for the next daemon. */
    @Override
    public void close() {
        synchronized (this) {
            closing = true;
            crew.workers().forEach(Worker::interrupt);
            notifyAll();
        }
        crew.workers().forEach(Worker::join);
    }
}
