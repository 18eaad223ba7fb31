package sots.replayd.waiting;

import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * The one wait loop. It belongs to one thread; any thread may {@link #stop} it.
 *
 * <p>It remembers how long each wait took last time, looks often around that moment, and seldom far from it.
 */
public final class Waiter {
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(1);

    private final Duration shortestPause;
    private final Map<String, Duration> tookLastTime = new HashMap<>();
    private volatile CountDownLatch stop = new CountDownLatch(1);

    public Waiter(Duration shortestPause) {
        this.shortestPause = shortestPause;
    }

    /** Looks until the condition is met, and returns what it found. */
    public <T> T until(String what, Duration deadline, Supplier<Look<T>> condition) {
        return until(what, deadline, shortestPause, condition);
    }

    /** Like the other {@code until}, with its own shortest pause, for a condition that is cheap to check. */
    public <T> T until(String what, Duration deadline, Duration shortest, Supplier<Look<T>> condition) {
        Stopwatch watch = new Stopwatch();
        Duration expected = tookLastTime.getOrDefault(what, Duration.ZERO);
        while (true) {
            throwIfStopped();
            // Read before the look, so that the last look starts after the deadline however slow looks are.
            Duration waited = watch.elapsed();
            Look<T> look = condition.get();
            if (look instanceof Look.Met<T> met) {
                tookLastTime.put(what, waited);
                return met.value();
            }
            Look.NotYet<T> notYet = (Look.NotYet<T>) look;
            if (waited.compareTo(deadline) >= 0) {
                throw new TimedOut(what, deadline, notYet.saw());
            }
            Duration distance = notYet.soon()
                    ? Duration.ZERO
                    : watch.elapsed().minus(expected).abs().dividedBy(10);
            pause(Collections.max(List.of(shortest, Collections.min(List.of(distance, LONGEST_PAUSE)))));
        }
    }

    public void pause(Duration duration) {
        try {
            if (stop.await(duration.toNanos(), TimeUnit.NANOSECONDS)) {
                throw new Stopped();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Stopped();
        }
    }

    public void throwIfStopped() {
        pause(Duration.ZERO);
    }

    /** Ends the current wait, and every later one until {@link #carryOn}, with {@link Stopped}. */
    public void stop() {
        stop.countDown();
    }

    public void carryOn() {
        stop = new CountDownLatch(1);
    }

    public static String inWords(Duration duration) {
        if (duration.toSeconds() >= 120) {
            return Math.round(duration.toSeconds() / 60.0) + " min";
        }
        return duration.toMillis() >= 1000 ? duration.toSeconds() + " s" : duration.toMillis() + " ms";
    }
}
