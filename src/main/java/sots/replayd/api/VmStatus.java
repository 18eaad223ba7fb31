package sots.replayd.api;

import com.fasterxml.jackson.annotation.JsonValue;
import java.time.Instant;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One VM in {@code GET /api/status}.
 *
 * @param holder who had the VM when the daemon last looked
 * @param until when a hold of this daemon ends by itself
 * @param help why the step may need a person, while it does
 * @param notice the latest thing that went wrong, or that someone should know about the guest's files
 */
public record VmStatus(
        int id,
        Condition state,
        @Nullable String holder,
        @Nullable Instant since,
        @Nullable Instant until,
        @Nullable Integer run,
        @Nullable Integer turn,
        @Nullable String step,
        @Nullable Long estimateSeconds,
        @Nullable String help,
        @Nullable String notice) {
    public enum Condition {
        IDLE,
        BUSY,
        HELD,
        DOWN;

        @JsonValue
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
