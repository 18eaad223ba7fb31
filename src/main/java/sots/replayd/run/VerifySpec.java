package sots.replayd.run;

import com.fasterxml.jackson.annotation.JsonTypeName;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import sots.replayd.plan.Assessment;
import sots.replayd.plan.ExplainedVerifyPlan;
import sots.replayd.plan.RetriedTurn;
import sots.replayd.plan.VerifyOptions;
import sots.replayd.plan.VerifyPlan;
import sots.replayd.shim.Build;
import sots.replayd.shim.ShimConfig;
import sots.replayd.store.Refusal;
import sots.replayd.store.Sha;

/**
 * Plays turns of a chain under a build, and compares each with the chain. {@link VerifyRequest} makes it.
 *
 * @param accept the text of the rules for known differences
 */
@JsonTypeName("verify")
public record VerifySpec(
        String chain,
        Sha dll,
        ShimConfig cfg,
        int firstTurn,
        int turnsTotal,
        @JsonUnwrapped VerifyOptions options,
        @Nullable String accept,
        @Nullable String engine,
        @Nullable Retrying retrying)
        implements RunSpec {
    /** The failed run that this verify tries again, and its turn. */
    public record Retrying(int run, RetriedTurn turn) {}

    @Override
    public @Nullable Integer earlierRun() {
        return retrying == null ? null : retrying.run();
    }

    @Override
    public Duration expectedTime(TurnTimes pace) {
        return pace.launched().plus((options.reload() ? pace.loaded() : pace.playedOn()).multipliedBy(turnsTotal - 1));
    }

    @Override
    public boolean comparesStrictly() {
        return options.strict();
    }

    @Override
    public RunWork start(RunSetup setup) {
        return work(setup);
    }

    VerifyWork work(RunSetup setup) {
        if (engine != null && setup.context().lab() != null) {
            throw new Refusal("this is the run of an engine, and a daemon does not play those");
        }
        VerifyPlan plan = new VerifyPlan(
                setup.judge(chain, accept, engine != null),
                new Build(dll, cfg),
                firstTurn,
                firstTurn + turnsTotal - 1,
                options,
                retrying == null ? null : retrying.turn());
        return new VerifyWork(
                new ExplainedVerifyPlan(plan, new StoredTraceComparer(setup.folder(), setup.folder())),
                setup.context().chains().named(chain));
    }

    @Override
    public RunResult.OfVerify result(RunFindings found) {
        Integer probes =
                found.assessment().progress() instanceof Assessment.Bisecting bisecting ? bisecting.probes() : null;
        Assessment.Aside aside = found.assessment().aside();
        return new RunResult.OfVerify(
                chain,
                engine,
                found.unconfirmed(),
                found.divergence(),
                aside.later(),
                aside.accepted(),
                found.replay(chain, options.strict(), engine, accept != null),
                found.blame(probes));
    }
}
