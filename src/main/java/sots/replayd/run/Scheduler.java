package sots.replayd.run;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import sots.replayd.lab.LabSettings;
import sots.replayd.plan.Verdict;
import sots.replayd.screen.Picture;
import sots.replayd.setup.Operator;
import sots.replayd.store.NotFound;
import sots.replayd.store.Refusal;
import sots.replayd.turn.Attempt;
import sots.replayd.waiting.Stopwatch;
import tools.jackson.core.JacksonException;

/**
 * The queue. A free VM takes work from the oldest run that has any for it.
 *
 * <p>One lock guards every {@link Run}. Readers take only the reports that runs publish, and never wait for it.
 */
public final class Scheduler implements AutoCloseable {
    static final int LONGEST_QUEUE = 100;
    private static final Logger LOG = LoggerFactory.getLogger(Scheduler.class);
    private static final Duration TICK = Duration.ofMillis(250);

    private final Workshop workshop;
    private final List<Worker> workers = new CopyOnWriteArrayList<>();
    private final NavigableMap<Integer, Run> runs = new java.util.concurrent.ConcurrentSkipListMap<>();
    private final Archive archive;
    private final Thread clock = new Thread(this::watchWaitingRuns, "max-wait");
    private @Nullable Observer observer;
    private int lastId;
    private volatile boolean closing;

    public Scheduler(Workshop workshop) {
        this.workshop = workshop;
        archive = new Archive(workshop.home());
        for (int id : RunFolder.ids(workshop.home())) {
            lastId = Math.max(lastId, id);
            RunFolder folder = RunFolder.of(workshop.home(), id);
            try {
                if (!folder.done() && folder.accepted()) {
                    runs.put(id, new Run(new Ledger(workshop, folder)));
                }
            } catch (Refusal | JacksonException e) {
                LOG.warn("run {} cannot go on: {}", id, e.getMessage());
            }
        }
    }

    public synchronized void start(Observer told) {
        observer = told;
        for (LabSettings.Machine machine : workshop.lab().vms()) {
            workers.add(new Worker(this, workshop, machine));
            // A daemon that was killed may have left any guest changed for these runs.
            runs.values().forEach(run -> run.engage(machine.id()));
        }
        workers.forEach(Worker::start);
        clock.setDaemon(true);
        clock.start();
    }

    public List<VmStatus> vms() {
        return workers.stream().map(Worker::status).toList();
    }

    /** The runs that are not done, oldest first. */
    public List<Report> queue() {
        return runs.values().stream().map(Run::report).toList();
    }

    public Report report(int id) {
        Run run = runs.get(id);
        return run != null ? run.report() : archive.report(id);
    }

    /** Newest first, beginning below {@code before}. */
    public List<Report> page(int before, int size, @Nullable String chain) {
        return RunFolder.ids(workshop.home()).stream()
                .filter(id -> id < before)
                .flatMap(id ->
                        Optional.ofNullable(runs.get(id))
                                .map(run -> run.report().brief())
                                .or(() -> archive.brief(id))
                                .stream())
                .filter(report -> chain == null || chain.equals(report.chain()))
                .limit(size)
                .toList();
    }

    public RunFolder folder(int id) {
        return archive.folder(id);
    }

    public List<Attempt> attempts(int id) {
        Run run = runs.get(id);
        return run != null
                ? read(() -> List.copyOf(run.ledger().attempts()))
                : folder(id).attempts();
    }

    public synchronized Optional<Operator> operator(int id) {
        return Optional.ofNullable(runs.get(id))
                .flatMap(run -> run.ledger().work())
                .flatMap(Work::operator);
    }

    public synchronized Report cancel(int id) {
        Run run = runs.get(id);
        if (run == null) {
            throw new Refusal(
                    "run " + id + " is done already, with " + archive.report(id).verdict());
        }
        change(run, () -> run.end(Verdict.INCOMPLETE, "cancelled"));
        return run.report();
    }

    public synchronized Report resume(int id) {
        Report report = report(id);
        if (report.verdict() != Verdict.INCOMPLETE) {
            throw new Refusal("only an INCOMPLETE run can be resumed; run " + id + " is "
                    + requireNonNullElse(report.verdict(), report.state()));
        }
        RunFolder folder = archive.toResume(id);
        checkRoomFor(folder.request().task());
        folder.log(new Event.Resumed());
        folder.reopen();
        return enqueue(folder);
    }

    /** Removes the evidence of the runs that ended before then, and returns their ids. */
    public List<Integer> prune(Instant endedBefore) {
        return RunFolder.ids(workshop.home()).stream()
                .filter(id -> read(() -> !runs.containsKey(id) && archive.prune(id, endedBefore)))
                .toList();
    }

    /** The latest picture of a VM's screen. One that no run is looking at is looked at now, for the next call. */
    public Optional<Picture> screen(int vm) {
        return worker(vm).screen();
    }

    private Worker worker(int vm) {
        return workers.stream()
                .filter(worker -> worker.id() == vm)
                .findFirst()
                .orElseThrow(() -> new NotFound("the lab has no VM " + vm));
    }

    synchronized Report submit(Request request, List<byte[]> uploads) {
        checkRoomFor(request.task());
        RunFolder folder = RunFolder.of(workshop.home(), ++lastId);
        uploads.forEach(folder.files()::put);
        folder.accept(request);
        return enqueue(folder);
    }

    private void checkRoomFor(Task task) {
        if (runs.size() >= LONGEST_QUEUE) {
            throw new Refusal("the queue is at its limit of " + LONGEST_QUEUE + " runs");
        }
        for (Run run : runs.values()) {
            if (task instanceof Recording
                    && run.ledger().request().task() instanceof Recording other
                    && other.chain().equals(task.chain())) {
                throw new Refusal("run " + run.id() + " is recording " + other.chain() + " already");
            }
        }
    }

    private Report enqueue(RunFolder folder) {
        Run run = new Run(new Ledger(workshop, folder));
        runs.put(run.id(), run);
        Report queued = run.report();
        change(run, () -> {});
        return queued;
    }

    /** Waits for a run that wants this VM, and engages it. Empty once {@code patience} is up or the worker is needed. */
    synchronized Optional<Run> awaitRun(Worker worker, Duration patience) throws InterruptedException {
        Stopwatch waited = new Stopwatch();
        while (!closing && !worker.hasChores() && !waited.past(patience)) {
            for (Run run : runs.values()) {
                if (mayWork(worker, run) && run.offer(worker.id())) {
                    worker.assign(run);
                    run.publish();
                    return Optional.of(run);
                }
            }
            wait(Math.max(1, patience.minus(waited.elapsed()).toMillis()));
        }
        return Optional.empty();
    }

    /** A VM that is down sits out, unless no other could do the work. */
    synchronized boolean mayWork(Worker worker, Run run) {
        return !worker.resting()
                || workers.stream().allMatch(other -> other.resting() || other.held() || run.hasLost(other.id()));
    }

    synchronized <T> T read(Supplier<T> question) {
        return question.get();
    }

    /** Every change of a run goes through here. */
    synchronized void change(Run run, Runnable change) {
        change.run();
        if (runs.get(run.id()) == run) {
            if (run.ledger().conclusion().isPresent()) {
                workers.forEach(worker -> worker.interrupt(run));
            }
            run.publish();
            if (run.report().state() == Report.State.DONE) {
                archive.add(run.report());
                Optional.ofNullable(observer).ifPresent(told -> told.finished(run.report()));
                runs.remove(run.id());
                LOG.info(
                        "run {}: {}: {}",
                        run.id(),
                        run.report().verdict(),
                        run.report().reason());
            }
        }
        notifyAll();
    }

    /** Logs the attempt and claims the next in one step, so that an idle VM does not snatch a recording's one job. */
    synchronized void attempted(Run run, Attempt attempt) {
        Optional.ofNullable(observer).ifPresent(told -> told.attempted(attempt));
        change(run, () -> {
            run.attempted(attempt);
            run.claim(attempt.vm());
        });
    }

    /** The worker has finished, or failed to finish, whatever an earlier daemon left on its guest. */
    synchronized void recovered(Worker worker, List<String> notes) {
        for (Run run : runs.values()) {
            if (run.engages(worker.id())) {
                change(run, () -> {
                    notes.forEach(note -> run.ledger().add(new Event.Noted(note)));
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
                List<Run> limited = runs.values().stream()
                        .filter(run -> run.ledger().request().maxWait() != null)
                        .toList();
                wait(limited.isEmpty() ? 0 : TICK.toMillis());
                for (Run run : limited) {
                    run.giveUpIfOverdue(() -> vms().stream()
                            .map(vm -> "VM " + vm.id() + " is held by " + vm.holder())
                            .collect(Collectors.joining("; ")));
                    if (run.ledger().conclusion().isPresent()
                            && !workers.stream().anyMatch(worker -> run.engages(worker.id()))) {
                        change(run, () -> {});
                    }
                }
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
            workers.forEach(Worker::interrupt);
            notifyAll();
        }
        workers.forEach(Worker::join);
    }
}
