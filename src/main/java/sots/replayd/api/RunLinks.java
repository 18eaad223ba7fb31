package sots.replayd.api;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import sots.replayd.run.LastMatch;

/** What the daemon knows of a run beyond its report. A run outside a daemon has {@link #NONE}. */
public interface RunLinks {
    RunLinks NONE = new RunLinks() {};

    /** What one of the run's chains is called now. Empty if it was removed. */
    default Optional<String> presentName(String chain) {
        return Optional.of(chain);
    }

    default boolean pruned() {
        return false;
    }

    /** Whether a later run can start from this one. */
    default boolean isKept() {
        return false;
    }

    /** The verify that it bisects or retries. */
    default @Nullable Integer earlierRun() {
        return null;
    }

    default List<Integer> bisects() {
        return List.of();
    }

    default List<Integer> retries() {
        return List.of();
    }

    default @Nullable Instant expectedStart() {
        return null;
    }

    /** @param chain as the run calls it */
    default @Nullable LastMatch lastMatch(String chain, int turn) {
        return null;
    }
}
