package sots.replayd.sim;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import sots.replayd.sim.disk.Disk;

/**
 * What the programs of one guest share.
 *
 * @param thread the one thread on which the game runs
 * @param outside strikes a fault that lies outside the guest's desktop: SSH or the monitor
 */
record GuestContext(
        SimSettings settings,
        Disk disk,
        Faults faults,
        GameActivity activity,
        ScheduledExecutorService thread,
        Consumer<Fault> outside) {

    /** A piece of the game's work. */
    interface GuestAction {
        void run() throws IOException;

        default void runUnchecked() {
            try {
                run();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    static ThreadFactory threads(String name) {
        return work -> {
            var thread = new Thread(work, name);
            thread.setDaemon(true);
            return thread;
        };
    }

    void later(Duration delay, Runnable work) {
        try {
            var _ = thread.schedule(work, delay.toNanos(), TimeUnit.NANOSECONDS);
        } catch (RejectedExecutionException labClosed) {
            // What was still to happen ends with the lab.
        }
    }

    /** Does the work on the game's thread, and waits for it. */
    void now(Runnable work) {
        CompletableFuture.runAsync(work, thread).join();
    }
}
