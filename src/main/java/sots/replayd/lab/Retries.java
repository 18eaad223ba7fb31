package sots.replayd.lab;

import io.github.resilience4j.core.IntervalFunction;
import io.github.resilience4j.retry.Retry;
import io.github.resilience4j.retry.RetryConfig;
import java.time.Duration;
import java.util.function.Supplier;

/** Tries a call again where that cannot do it twice. Nothing else may go through here. */
final class Retries {
    private static final Retry IDEMPOTENT = Retry.of(
            "lab",
            RetryConfig.custom()
                    .maxAttempts(4)
                    .intervalFunction(IntervalFunction.ofExponentialBackoff(Duration.ofMillis(50), 4))
                    .retryOnException(e -> e instanceof LabFault fault
                            && fault.severity() != LabFault.Severity.LASTING
                            && !fault.isNoSuchFile())
                    .build());

    private Retries() {}

    /** After any fault that may pass. */
    static <T> T idempotent(Supplier<T> call) {
        return IDEMPOTENT.executeSupplier(call);
    }
}
