package sots.replayd.run;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import sots.replayd.plan.Assessment;
import sots.replayd.plan.Conclusion;
import sots.replayd.plan.Divergence;

/**
 * What a run has found so far, from which each kind takes its result.
 *
 * @param end empty until the run is done
 */
record RunFindings(RunFolder folder, Assessment assessment, Optional<Conclusion> end) {
    @Nullable
    Divergence divergence() {
        return end.map(Conclusion::divergence)
                .orElse(
                        assessment.progress() instanceof Assessment.Bisecting bisecting
                                ? bisecting.divergence()
                                : null);
    }

    /** A difference that has no verdict yet. It stays in the report of a run that is cancelled meanwhile. */
    @Nullable
    Divergence unconfirmed() {
        return divergence() == null && assessment.progress() instanceof Assessment.Confirming confirming
                ? confirming.divergence()
                : null;
    }

    RunResult.Blame blame(@Nullable Integer probes) {
        Optional<Conclusion.Bisected> bisected = end.map(Conclusion::bisected);
        return new RunResult.Blame(
                probes,
                bisected.map(Conclusion.Bisected::hooks).orElse(null),
                bisected.map(Conclusion.Bisected::culprits).orElse(List.of()));
    }

    /** The command that plays the divergent turn again. */
    @Nullable
    String replay(String chain, boolean strict) {
        return end.map(Conclusion::divergence)
                .map(found -> DivergenceFiles.replayCommand(folder, chain, strict, found))
                .orElse(null);
    }
}
