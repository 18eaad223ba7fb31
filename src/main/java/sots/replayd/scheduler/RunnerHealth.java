package sots.replayd.scheduler;

import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import sots.replayd.attempt.Attempt;
import sots.replayd.waiting.Stopwatch;

/** Whether a runner keeps failing. One that does is shown as down, and rests for a while if others can do its work. */
final class RunnerHealth {
    private static final Logger LOG = LoggerFactory.getLogger(RunnerHealth.class);

    /** A bisect of a crash fails three times between two controls. */
    private static final int FAILURES_IN_A_ROW = 4;

    private final String name;
    private final Duration longestOutage;
    private final CircuitBreaker breaker;
    private volatile @Nullable String trouble;

    /** How long every call has failed. Only the worker's thread uses it. */
    private @Nullable Stopwatch outage;

    RunnerHealth(String name, Duration longestOutage) {
        this.name = name;
        this.longestOutage = longestOutage;
        breaker = CircuitBreaker.of(
                name,
                CircuitBreakerConfig.custom()
                        .slidingWindow(
                                FAILURES_IN_A_ROW,
                                FAILURES_IN_A_ROW,
                                CircuitBreakerConfig.SlidingWindowType.COUNT_BASED)
                        .failureRateThreshold(100)
                        .permittedNumberOfCallsInHalfOpenState(1)
                        .waitDurationInOpenState(longestOutage)
                        .automaticTransitionFromOpenToHalfOpenEnabled(true)
                        .build());
    }

    void after(Attempt attempt) {
        if (!(attempt.outcome() instanceof Attempt.Failed failed)) {
            breaker.reset();
        } else if (failed.cause() != Attempt.Cause.SHIM) {
            breaker.onError(0, TimeUnit.SECONDS, new IllegalStateException(failed.reason()));
        }
    }

    void recovered() {
        answered();
        outageEnded();
        if (down()) {
            breaker.reset();
        }
    }

    void unreachable() {
        if (!resting()) {
            breaker.transitionToOpenState();
        }
    }

    boolean resting() {
        return breaker.getState() == CircuitBreaker.State.OPEN;
    }

    boolean down() {
        return breaker.getState() != CircuitBreaker.State.CLOSED;
    }

    /** What is wrong with the runner, until it answers again. */
    Optional<String> trouble() {
        return Optional.ofNullable(trouble);
    }

    void trouble(String text) {
        if (!text.equals(trouble)) {
            LOG.warn("{}: {}", name, text);
        }
        trouble = text;
    }

    void answered() {
        trouble = null;
    }

    /** Begins an outage if there is none, and tells whether it has gone on for too long. */
    boolean outTooLong() {
        if (outage == null) {
            outage = new Stopwatch();
        }
        return outage.past(longestOutage);
    }

    boolean inOutage() {
        return outage != null;
    }

    void outageEnded() {
        outage = null;
    }
}
