package sots.replayd.run;

import com.fasterxml.jackson.annotation.JsonTypeName;
import java.util.List;
import org.jspecify.annotations.Nullable;
import sots.replayd.attempt.Attempt;
import sots.replayd.chain.Chain;
import sots.replayd.chain.ChainFile;
import sots.replayd.plan.Assessment;
import sots.replayd.plan.Plan;
import sots.replayd.plan.RecordPlan;
import sots.replayd.recipe.Recipe;
import sots.replayd.shim.ShimConfig;
import sots.replayd.store.Sha;

/** Begins a chain or extends one; then {@code seed} is the chain's last save. */
@JsonTypeName("record")
record RecordSpec(
        String chain,
        Sha seed,
        int seedTurn,
        int turnsTotal,
        @Nullable Sha dll,
        @Nullable ShimConfig cfg) implements RunSpec {
    @Override
    public int firstTurn() {
        return seedTurn + 1;
    }

    @Override
    public RunWork start(RunSetup setup) {
        ChainFile file = setup.context().chains().named(chain);
        Recipe recipe = setup.context().recipe();
        return new RunWork() {
            private int appended;

            @Override
            public Plan plan() {
                return new RecordPlan(setup.build(), seed, seedTurn, turnsTotal, setup.comparer());
            }

            @Override
            public List<String> keep(Assessment assessment) {
                for (; appended < assessment.counted().size(); appended++) {
                    Attempt attempt = assessment.counted().get(appended).attempt();
                    Chain.Origin origin = new Chain.Origin(
                            setup.build().dll(),
                            attempt.buildId(),
                            setup.build().config(),
                            setup.exe(),
                            setup.context().recognizer(recipe).inputs().lines());
                    file.append(
                            origin,
                            setup.saves().files(),
                            attempt.job().input(),
                            attempt.played().preTurnSave(),
                            attempt.played().save());
                }
                return List.of();
            }
        };
    }
}
