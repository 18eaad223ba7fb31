package sots.replayd.scheduler;

import java.time.Duration;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import sots.replayd.attempt.Runner;
import sots.replayd.waiting.Waiter;

/** Lets other threads stop what a worker is doing, but only while the worker allows it. A restore is never stopped. */
final class StopSwitch {
    private final Runner runner;
    private final Waiter pauses = new Waiter(Duration.ZERO);

    /** What may be stopped just now: a run, or a chore. Guarded by this object's lock. */
    private @Nullable Object work;

    StopSwitch(Runner runner) {
        this.runner = runner;
    }

    synchronized void allow(Object stoppable) {
        forbid();
        work = stoppable;
    }

    /** Also forgets a stop that has come. */
    synchronized void forbid() {
        work = null;
        runner.carryOn();
        pauses.carryOn();
    }

    synchronized void stopIf(Predicate<Object> which) {
        if (work != null && which.test(work)) {
            pauses.stop();
            runner.stop();
        }
    }

    /** Throws {@link Stopped} if a stop comes meanwhile. */
    void pause(Duration time) {
        pauses.pause(time);
    }
}
