package sots.replayd.lab.ssh;

import io.github.resilience4j.core.IntervalFunction;
import io.github.resilience4j.retry.Retry;
import io.github.resilience4j.retry.RetryConfig;
import java.time.Duration;
import java.util.function.Supplier;
import sots.replayd.lab.LabFault;

/** Tries a call again where that cannot do it twice. Nothing else may go through here. */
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

    /** After any fault that may pass. */
    public static <T> T idempotent(Supplier<T> call) {
        return IDEMPOTENT.executeSupplier(call);
    }
}
