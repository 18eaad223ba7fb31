package sots.replayd.lab.ssh;

import io.github.resilience4j.core.IntervalFunction;
import io.github.resilience4j.retry.Retry;
import io.github.resilience4j.retry.RetryConfig;
import java.time.Duration;
import java.util.function.Supplier;
import sots.replayd.lab.LabFault;

/** Retries a failed call. Use it only for calls that are safe to repeat. */
public final class Retries {
    private static final Retry IDEMPOTENT = Retry.of(
            "lab",
            RetryConfig.custom()
                    .maxAttempts(4)
                    .intervalFunction(IntervalFunction.ofExponentialBackoff(Duration.ofMillis(50), 4))
                    .retryOnException(e -> e instanceof LabFault fault
                            && fault.severity() != LabFault.Severity.LASTING
                            && !Connection.isNoSuchFile(fault))
                    .build());

    private Retries() {}

    /** Tries up to four times, unless the fault is a lasting one or the file does not exist. */
    public static <T> T idempotent(Supplier<T> call) {
        return IDEMPOTENT.executeSupplier(call);
    }
}
