package sots.replayd.run;

import com.fasterxml.jackson.annotation.JsonTypeName;
import java.util.List;
import org.jspecify.annotations.Nullable;
import sots.replayd.chain.Chain;
import sots.replayd.chain.ChainFile;
import sots.replayd.plan.Assessment;
import sots.replayd.plan.Plan;
import sots.replayd.plan.RecordPlan;
import sots.replayd.recipe.Recipe;
import sots.replayd.shim.ShimConfig;
import sots.replayd.store.Sha;
import sots.replayd.turn.Attempt;

/** Begins a chain or extends one; then {@code seed} is the chain's last save. */
@JsonTypeName("record")
record Recording(
        String chain,
        Sha seed,
        int seedTurn,
        int turnsTotal,
        @Nullable Sha dll,
        @Nullable ShimConfig cfg) implements Task {
    @Override
    public int firstTurn() {
        return seedTurn + 1;
    }

    @Override
    public Work start(Stage stage) {
        ChainFile file = stage.workshop().chains().named(chain);
        Recipe recipe = stage.workshop().recipe();
        return new Work() {
            private int appended;

            @Override
            public Plan plan() {
                return new RecordPlan(stage.build(), seed, seedTurn, turnsTotal, stage.states());
            }

            @Override
            public List<String> keep(Assessment assessment) {
                for (; appended < assessment.counted().size(); appended++) {
                    Attempt attempt = assessment.counted().get(appended).attempt();
                    Chain.Origin origin = new Chain.Origin(
                            stage.build().dll(),
                            attempt.buildId(),
                            stage.build().config(),
                            stage.exe(),
                            stage.workshop().recognizer(recipe).inputs().lines());
                    file.append(
                            origin,
                            stage.saves().files(),
                            attempt.job().input(),
                            attempt.played().preTurnSave(),
                            attempt.played().save());
                }
                return List.of();
            }
        };
    }
}
