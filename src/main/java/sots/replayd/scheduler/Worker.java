package sots.replayd.scheduler;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import sots.replayd.attempt.Runner;
import sots.replayd.attempt.RunnerFault;
import sots.replayd.plan.Verdict;
import sots.replayd.run.FailureText;
import sots.replayd.waiting.Stopped;
import sots.replayd.waiting.Stopwatch;

/** The thread of one runner. It plays for one run after another, and does chores between them. */
final class Worker {
    private static final Logger LOG = LoggerFactory.getLogger(Worker.class);

    private final Scheduler scheduler;
    private final Runner runner;
    private final Patience patience;
    private final RunnerHealth health;
    private final StopSwitch stopSwitch;
    private final Thread thread;
    private final Queue<Runnable> chores = new ConcurrentLinkedQueue<>();
    private volatile @Nullable ActiveRun run;
    private int lastRun;

    Worker(Scheduler scheduler, Runner runner, Patience patience) {
        this.scheduler = scheduler;
        this.runner = runner;
        this.patience = patience;
        health = new RunnerHealth(runner.name(), patience.outage());
        stopSwitch = new StopSwitch(runner);
        thread = new Thread(this::work, "runner-" + runner.id());
    }

    private void work() {
        recoverAfterRestart();
        Stopwatch lastRecovery = new Stopwatch();
        try (runner) {
            while (!scheduler.closing()) {
                Optional<ActiveRun> next = scheduler.awaitRun(this, patience.betweenRecoveries());
                if (next.isPresent()) {
                    playFor(next.get());
                } else if (hasChores()) {
                    chores.remove().run();
                } else {
                    runner.rest();
                }
                if (next.isEmpty()
                        && runner.needsRecovery()
                        && !scheduler.closing()
                        && lastRecovery.lap(patience.betweenRecoveries())) {
                    recover(note -> {});
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void playFor(ActiveRun assigned) {
        // Each run waits out its own outage.
        if (assigned.id() != lastRun) {
            health.outageEnded();
        }
        lastRun = assigned.id();
        try {
            new SessionDriver(scheduler, this, assigned, patience).drive();
        } catch (Error e) {
            // Most likely a save too large for the heap. The runner must not lose its only thread to it.
            LOG.error(runner.name(), e);
            assigned.end(Verdict.INCOMPLETE, "a fault in replayd itself: " + e);
        } finally {
            stopSwitch.forbid();
            runner.rest();
            run = null;
            assigned.left(id());
        }
    }

    private void recoverAfterRestart() {
        List<String> notes = new ArrayList<>();
        recover(notes::add);
        for (ActiveRun unfinished : scheduler.active()) {
            if (unfinished.assignments().engages(id())) {
                notes.forEach(unfinished::note);
                unfinished.left(id());
            }
        }
    }

    void recover(Consumer<String> notes) {
        try {
            stoppably(() -> {
                runner.recover(notes);
                health.recovered();
            });
        } catch (RuntimeException e) {
            if (e instanceof RunnerFault) {
                health.unreachable();
            }
            health.trouble(FailureText.of(e));
        }
    }

    /** For work that need not hold up the daemon's end. */
    void stoppably(Runnable work) {
        stopSwitch.allow(work);
        try {
            if (!scheduler.closing()) {
                work.run();
            }
        } catch (Stopped e) {
            LOG.debug("{}: stopped", runner.name());
        } finally {
            stopSwitch.forbid();
        }
    }

    /** Called under the scheduler's lock, so that a chore or the daemon's end either comes first or finds the run to stop. */
    void assign(ActiveRun assigned) {
        run = assigned;
        stopSwitch.allow(assigned);
    }

    void addChore(Runnable chore) {
        chores.add(chore);
        scheduler.wake();
    }

    boolean hasChores() {
        return !chores.isEmpty();
    }

    boolean isIdle() {
        return run == null && !health.down() && runner.holder().isEmpty();
    }

    boolean isHeld() {
        return run == null && runner.holder().isPresent();
    }

    Optional<ActiveRun> run() {
        return Optional.ofNullable(run);
    }

    int id() {
        return runner.id();
    }

    Runner runner() {
        return runner;
    }

    RunnerHealth health() {
        return health;
    }

    StopSwitch stopSwitch() {
        return stopSwitch;
    }

    Thread thread() {
        return thread;
    }
}
