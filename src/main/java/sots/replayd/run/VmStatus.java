package sots.replayd.run;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One VM in {@code GET /api/status}.
 *
 * @param state {@code idle}, {@code busy}, {@code held} or {@code down}
 * @param holder who had the VM when the daemon last looked
 * @param notice the latest thing that went wrong, or that someone should know about the guest's files
 */
public record VmStatus(
        int id,
        String state,
        @Nullable String holder,
        @Nullable Instant since,
        @Nullable Integer run,
        @Nullable Integer turn,
        @Nullable String step,
        @Nullable Long estimateSeconds,
        @Nullable String notice) {}
