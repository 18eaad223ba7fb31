package sots.replayd.waiting;

import java.time.Duration;

/** Measures elapsed time on the monotonic clock. */
public final class Stopwatch {
    private long start = System.nanoTime();

    public Duration elapsed() {
        return Duration.ofNanos(System.nanoTime() - start);
    }

    public boolean past(Duration duration) {
        return elapsed().compareTo(duration) >= 0;
    }

    public void restart() {
        start = System.nanoTime();
    }

    /** True once in each {@code period}. */
    public boolean lap(Duration period) {
        boolean due = past(period);
        if (due) {
            restart();
        }
        return due;
    }
}
