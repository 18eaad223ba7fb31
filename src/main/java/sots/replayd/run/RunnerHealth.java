package sots.replayd.run;

import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import sots.replayd.attempt.Attempt;
import sots.replayd.lab.LabFault;

/** Whether a VM keeps failing. One that does is shown as down, and rests for a while if others can do its work. */
final class RunnerHealth {
    /** A bisect of a crash fails three times between two controls. */
    private static final int FAILURES_IN_A_ROW = 4;

    private final CircuitBreaker breaker;

    RunnerHealth(int vm, Duration rest) {
        breaker = CircuitBreaker.of(
                "VM " + vm,
                CircuitBreakerConfig.custom()
                        .slidingWindow(
                                FAILURES_IN_A_ROW,
                                FAILURES_IN_A_ROW,
                                CircuitBreakerConfig.SlidingWindowType.COUNT_BASED)
                        .failureRateThreshold(100)
                        .permittedNumberOfCallsInHalfOpenState(1)
                        .waitDurationInOpenState(rest)
                        .automaticTransitionFromOpenToHalfOpenEnabled(true)
                        .build());
    }

    void after(Attempt attempt) {
        if (!(attempt.outcome() instanceof Attempt.Failed failed)) {
            worked();
        } else if (failed.cause() != Attempt.Cause.SHIM) {
            breaker.onError(0, TimeUnit.SECONDS, new LabFault(LabFault.Severity.PASSING, failed.reason()));
        }
    }

    void worked() {
        breaker.reset();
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
}
