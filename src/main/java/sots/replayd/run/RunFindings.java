package sots.replayd.run;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import sots.replayd.attempt.Attempt;
import sots.replayd.plan.Assessment;
import sots.replayd.plan.Conclusion;
import sots.replayd.plan.Divergence;
import sots.replayd.store.ShellWords;

/**
 * What a run has found so far, from which each kind takes its result.
 *
 * @param folder null for a chain of a suite whose divergence is not the one that the run's folder has the files of
 * @param end empty until the run is done
 */
record RunFindings(
        @Nullable RunFolder folder, List<Attempt> attempts, Assessment assessment, Optional<Conclusion> end) {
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
    String replay(String chain, boolean strict, @Nullable String engine, boolean hasRules) {
        return end.map(Conclusion::divergence)
                .flatMap(found -> Optional.ofNullable(folder)
                        .map(run -> engine == null
                                ? DivergenceFiles.replayCommand(run, chain, found)
                                        + (strict ? " --strict" : "")
                                        + (hasRules
                                                ? " --accept "
                                                        + ShellWords.of(
                                                                run.path().resolve(DivergenceFiles.RULES))
                                                : "")
                                : ShellWords.of(
                                                "replayd",
                                                "verify",
                                                chain,
                                                "--turns",
                                                found.turn() + ".." + found.turn(),
                                                "--engine",
                                                engine)
                                        + (strict ? " --strict" : "")))
                .orElse(null);
    }
}
