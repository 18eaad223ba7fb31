package sots.replayd.lab.lease;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/** Who has a VM. {@code since} is null for someone who holds it without a lease of replayd's. */
public record Holder(String name, @Nullable Instant since) {
    @Override
    public String toString() {
        return since == null ? name : name + " since " + since.truncatedTo(ChronoUnit.SECONDS);
    }

    public boolean isNamed(@Nullable String other) {
        return name.equalsIgnoreCase(other);
    }
}
