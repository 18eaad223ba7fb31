package sots.replayd.lab;

import io.github.resilience4j.core.IntervalFunction;
import io.github.resilience4j.retry.Retry;
import io.github.resilience4j.retry.RetryConfig;
import java.time.Duration;
import java.util.function.Supplier;

/** Tries an idempotent call again after a fault that may pass. Nothing else may go through here. */
final class Retries {
    private static final Retry RETRY = Retry.of(
            "lab",
            RetryConfig.custom()
                    .maxAttempts(4)
                    .intervalFunction(IntervalFunction.ofExponentialBackoff(Duration.ofMillis(50), 4))
                    .retryOnException(e -> e instanceof LabFault fault && fault.kind() != LabFault.Kind.LASTING)
                    .build());

    private Retries() {}

    static <T> T idempotent(Supplier<T> call) {
        return RETRY.executeSupplier(call);
    }
}
