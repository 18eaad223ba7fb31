package sots.replayd.scheduler;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import sots.replayd.attempt.Runner;
import sots.replayd.plan.Verdict;
import sots.replayd.run.Report;
import sots.replayd.run.RunContext;
import sots.replayd.run.RunLog;
import sots.replayd.run.RunStatus;
import sots.replayd.waiting.Stopwatch;
import sots.replayd.waiting.Waiter;

/** The queue. A free worker takes work from the first run that has any for it. This object's lock serves only to let workers wait. */
public final class Scheduler implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Scheduler.class);
    private static final long TICK_MILLIS = 250;

    private final NavigableMap<Integer, ActiveRun> queue = new ConcurrentSkipListMap<>();
    private final ScheduledExecutorService clock =
            Executors.newSingleThreadScheduledExecutor(work -> new Thread(work, "max-wait"));
    private final QueueForecast forecast = new QueueForecast(this);
    private final WorkerPool workers;
    private final Runs runs;
    private volatile RunListener listener = new RunListener() {};
    private volatile boolean closing;

    /** Takes up the runs that an earlier daemon has left unfinished. Nothing is played before {@link #start}. */
    public Scheduler(RunContext context, List<? extends Runner> runners, Patience patience) {
        workers = new WorkerPool(this, runners, patience);
        runs = new Runs(context, this);
        for (RunLog log : runs.unfinished()) {
            ActiveRun run = new ActiveRun(log, this);
            // A daemon that was killed may have left any runner changed for it.
            runners.forEach(runner -> run.assignments().restoring(runner.id()));
            queue.put(run.id(), run);
        }
    }

    public void start(RunListener runListener) {
        listener = runListener;
        workers.start();
        Future<?> _ =
                clock.scheduleWithFixedDelay(this::endOverdueRuns, TICK_MILLIS, TICK_MILLIS, TimeUnit.MILLISECONDS);
    }

    public WorkerPool workers() {
        return workers;
    }

    public Runs runs() {
        return runs;
    }

    public QueueForecast forecast() {
        return forecast;
    }

    /** The runs that are not done, in the order of play. */
    public List<Report> queue() {
        return inOrderOfPlay().stream().map(ActiveRun::report).toList();
    }

    /** A run that is playing goes on, whatever is put at the head of the queue. */
    List<ActiveRun> inOrderOfPlay() {
        Map<Boolean, List<ActiveRun>> playing = queue.values().stream()
                .sorted(Comparator.comparingInt(run -> run.state().request().next() ? -run.id() : run.id()))
                .collect(Collectors.partitioningBy(run -> run.status() instanceof RunStatus.Running));
        return Stream.of(true, false)
                .flatMap(key -> requireNonNull(playing.get(key)).stream())
                .toList();
    }

    Collection<ActiveRun> active() {
        return queue.values();
    }

    Optional<ActiveRun> run(int id) {
        return Optional.ofNullable(queue.get(id));
    }

    RunListener listener() {
        return listener;
    }

    /** Returns the report from before any worker has seen the run. */
    Report enqueue(RunLog log) {
        ActiveRun run = new ActiveRun(log, this);
        Report queued = run.report();
        queue.put(run.id(), run);
        run.logged();
        return queued;
    }

    void finished(ActiveRun run, Report report) {
        listener.finished(report);
        runs.finished(report);
        queue.remove(run.id());
        report.done().ifPresent(done -> LOG.info("run {}: {}: {}", run.id(), done.verdict(), done.reason()));
    }

    /** Waits for a run that wants this worker, and assigns it. Empty once the time is up or the worker has a chore. */
    synchronized Optional<ActiveRun> awaitRun(Worker worker, Duration time) throws InterruptedException {
        Stopwatch waited = new Stopwatch();
        while (!closing && !worker.hasChores() && !waited.past(time)) {
            for (ActiveRun run : inOrderOfPlay()) {
                if (workers.mayWork(worker, run) && run.assignments().offer(worker.id())) {
                    worker.assign(run);
                    return Optional.of(run);
                }
            }
            wait(Math.max(1, time.minus(waited.elapsed()).toMillis()));
        }
        return Optional.empty();
    }

    synchronized void wake() {
        notifyAll();
    }

    boolean closing() {
        return closing;
    }

    private void endOverdueRuns() {
        for (ActiveRun run : queue.values()) {
            Duration maxWait = run.state().request().maxWait();
            // Not while a runner is free to take it, or --max-wait 0 would never run.
            if (maxWait != null && !workers.anyIdle(run) && run.assignments().withoutRunnerFor(maxWait)) {
                String why = run.status() instanceof RunStatus.Waiting waiting ? waiting.reason() : workers.holders();
                run.end(Verdict.INCOMPLETE, "gave up after " + Waiter.inWords(maxWait) + " without a VM: " + why);
            }
        }
    }

    /** Stops all work and restores the runners. Unfinished runs stay queued on disk for the next daemon. */
    @Override
    public void close() {
        closing = true;
        clock.shutdown();
        wake();
        workers.stopAndJoin();
    }
}
