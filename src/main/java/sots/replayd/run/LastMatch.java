package sots.replayd.run;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The build under which a turn that has failed was last as the chain has it.
 *
 * @param run null if only the chain itself tells of that build
 */
public record LastMatch(
        @Nullable Integer run,
        @Nullable String label,
        Report.PlayedBuild shim,
        @Nullable Instant finished) {}
