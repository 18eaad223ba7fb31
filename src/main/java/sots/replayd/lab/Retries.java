package sots.replayd.lab;

import io.github.resilience4j.core.IntervalFunction;
import io.github.resilience4j.retry.Retry;
import io.github.resilience4j.retry.RetryConfig;
import java.time.Duration;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Tries a call again where that cannot do it twice. Nothing else may go through here. */
final class Retries {
    private static final Retry IDEMPOTENT = after(kind -> kind != LabFault.Kind.LASTING);
    private static final Retry REFUSED = after(kind -> kind == LabFault.Kind.FILE_BUSY);

    private Retries() {}

    /** After any fault that may pass. */
    static <T> T idempotent(Supplier<T> call) {
        return IDEMPOTENT.executeSupplier(call);
    }

    /** Only after the server has said that it did not do it. */
    static void whileRefused(Runnable call) {
        REFUSED.executeRunnable(call);
    }

    private static Retry after(Predicate<LabFault.Kind> kinds) {
        return Retry.of(
                "lab",
                RetryConfig.custom()
                        .maxAttempts(4)
                        .intervalFunction(IntervalFunction.ofExponentialBackoff(Duration.ofMillis(50), 4))
                        .retryOnException(e -> e instanceof LabFault fault && kinds.test(fault.kind()))
                        .build());
    }
}
