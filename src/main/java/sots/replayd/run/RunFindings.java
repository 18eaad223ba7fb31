package sots.replayd.run;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import sots.replayd.plan.Conclusion;
import sots.replayd.plan.Divergence;

/**
 * What a run has found so far, from which each kind takes its result.
 *
 * @param end empty until the run is done
 */
record RunFindings(RunFolder folder, int counted, Optional<Conclusion> end) {
    @Nullable
    Divergence divergence() {
        return end.map(Conclusion::divergence).orElse(null);
    }

    /** The command that plays the divergent turn again. */
    @Nullable
    String replay(String chain, boolean strict) {
        return end.map(Conclusion::divergence)
                .map(found -> DivergenceFiles.replayCommand(folder, chain, strict, found))
                .orElse(null);
    }
}
