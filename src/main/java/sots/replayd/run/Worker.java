package sots.replayd.run;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import sots.replayd.lab.LabFault;
import sots.replayd.lab.LabSettings;
import sots.replayd.plan.Verdict;
import sots.replayd.screen.Picture;
import sots.replayd.waiting.Stopped;
import sots.replayd.waiting.Stopwatch;

/** The thread of one VM. It owns that VM's connections, and works one {@link VmSession} after another. */
final class Worker {
    private static final Logger LOG = LoggerFactory.getLogger(Worker.class);

    private final Scheduler scheduler;
    private final RunContext context;
    private final VmRunner post;
    private final Thread thread;
    private final Queue<Runnable> chores = new ConcurrentLinkedQueue<>();
    private final AtomicBoolean glancing = new AtomicBoolean();
    private volatile @Nullable ActiveRun run;

    Worker(Scheduler scheduler, RunContext context, LabSettings.Machine machine) {
        this.scheduler = scheduler;
        this.context = context;
        post = new VmRunner(context, machine);
        thread = new Thread(this::work, "vm-" + machine.id());
    }

    void start() {
        thread.start();
    }

    private void work() {
        List<String> notes = new ArrayList<>();
        recover(notes::add);
        scheduler.recovered(this, notes);
        Duration patience = context.lab().deadlines().outage().dividedBy(6);
        Stopwatch lastRecovery = new Stopwatch();
        try {
            while (!scheduler.closing()) {
                Optional<ActiveRun> next = scheduler.awaitRun(this, patience);
                if (next.isPresent()) {
                    work(next.get());
                } else if (hasChores()) {
                    chores.remove().run();
                } else {
                    post.vm().qm().close();
                }
                if (next.isEmpty() && post.owesRestore() && !scheduler.closing() && lastRecovery.lap(patience)) {
                    recover(note -> {});
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            post.vm().close();
        }
    }

    private void work(ActiveRun assigned) {
        try {
            new VmSession(scheduler, context, this, post, assigned).work();
        } catch (Error e) {
            // Most likely a save too large for the heap. The VM must not lose its only thread to it.
            LOG.error("VM {}", id(), e);
            scheduler.change(assigned, () -> assigned.end(Verdict.INCOMPLETE, "a fault in replayd itself: " + e));
        } finally {
            post.stoppable(false);
            post.vm().qm().close();
            run = null;
            scheduler.change(assigned, () -> assigned.leave(id()));
        }
    }

    private void recover(Consumer<String> notes) {
        post.stoppable(true);
        try {
            post.recover(notes);
        } catch (Stopped e) {
            LOG.debug("VM {}: recovery was stopped", id());
        } catch (RuntimeException e) {
            post.trouble(FailureText.of(e));
        } finally {
            post.stoppable(false);
        }
    }

    /** Called under the scheduler's lock, so that no cancel can fall between the assignment and the shift. */
    void assign(ActiveRun assigned) {
        run = assigned;
        post.stoppable(true);
    }

    void interrupt(ActiveRun ended) {
        if (run == ended) {
            interrupt();
        }
    }

    void interrupt() {
        post.stop();
    }

    void join() {
        try {
            thread.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    int id() {
        return post.vm().id();
    }

    /** Takes the VM from any run of ours, which plays its attempt again later. */
    CompletableFuture<Boolean> hold(String name) {
        CompletableFuture<Boolean> held = chore(() -> post.hold(name));
        if (run != null) {
            interrupt();
        }
        return held;
    }

    CompletableFuture<Boolean> release(boolean force) {
        return post.leased() ? CompletableFuture.completedFuture(false) : chore(() -> post.release(force));
    }

    private <T> CompletableFuture<T> chore(Supplier<T> work) {
        CompletableFuture<T> done = CompletableFuture.supplyAsync(work, chores::add);
        scheduler.wake();
        return done;
    }

    Optional<Picture> screen() {
        if (run == null && glancing.compareAndSet(false, true)) {
            chores.add(this::glance);
            scheduler.wake();
        }
        return post.live().picture();
    }

    private void glance() {
        post.stoppable(true);
        try {
            post.live().picture(post.vm().qm().screendump());
        } catch (LabFault | Stopped e) {
            post.live().picture(null);
        } finally {
            post.stoppable(false);
            glancing.set(false);
        }
    }

    boolean hasChores() {
        return !chores.isEmpty();
    }

    boolean resting() {
        return post.health().resting();
    }

    boolean held() {
        return run == null && post.holder().isPresent();
    }

    VmStatus status() {
        return post.status(Optional.ofNullable(run).map(ActiveRun::report));
    }
}
