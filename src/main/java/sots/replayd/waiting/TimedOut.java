package sots.replayd.waiting;

import java.time.Duration;

/** A wait reached its deadline. The message says for what, how long, and what was seen last. */
public final class TimedOut extends RuntimeException {
    private static final long serialVersionUID = 1L;

    TimedOut(String what, Duration deadline, String saw) {
        super("waited " + Waiter.inWords(deadline) + " for " + what + "; " + saw);
    }
}
