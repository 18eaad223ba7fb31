package sots.replayd.run;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonTypeName;
import java.util.List;
import org.jspecify.annotations.Nullable;
import sots.replayd.chain.Chain;
import sots.replayd.plan.Assessment;
import sots.replayd.plan.Conclusion;
import sots.replayd.plan.Plan;
import sots.replayd.plan.Verdict;
import sots.replayd.plan.VerifyPlan;
import sots.replayd.shim.ShimConfig;
import sots.replayd.store.Sha;

/** @param allowedIdle null in a request of the first release */
@JsonTypeName("verify")
record VerifySpec(
        String chain,
        Sha dll,
        ShimConfig cfg,
        int firstTurn,
        int turnsTotal,
        boolean strict,
        boolean continuous,
        List<String> requiredHooks,
        @Nullable List<String> allowedIdle)
        implements RunSpec {
    @Override
    public RunWork start(RunSetup setup) {
        Chain recorded = setup.existingChain();
        int lastTurn = firstTurn + turnsTotal - 1;
        return new RunWork() {
            @Override
            public Plan plan() {
                return new VerifyPlan(
                        recorded,
                        setup.build(),
                        firstTurn,
                        lastTurn,
                        continuous,
                        requiredHooks,
                        requireNonNullElse(allowedIdle, List.of()),
                        setup.comparer());
            }

            @Override
            public List<String> keep(Assessment assessment) {
                boolean joinsUp = firstTurn <= Math.max(recorded.first().turn(), recorded.reproducedThrough()) + 1;
                if (joinsUp && assessment.next() instanceof Conclusion end && end.verdict() == Verdict.MATCH) {
                    setup.context().chains().named(chain).markReproducedThrough(lastTurn);
                }
                return List.of();
            }
        };
    }
}
