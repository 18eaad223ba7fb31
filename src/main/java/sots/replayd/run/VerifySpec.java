package sots.replayd.run;

import com.fasterxml.jackson.annotation.JsonTypeName;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.util.List;
import sots.replayd.chain.Chain;
import sots.replayd.chain.ChainFacts;
import sots.replayd.chain.ChainFile;
import sots.replayd.plan.Assessment;
import sots.replayd.plan.ChainJudge;
import sots.replayd.plan.Conclusion;
import sots.replayd.plan.ExplainedVerifyPlan;
import sots.replayd.plan.Plan;
import sots.replayd.plan.TraceComparer;
import sots.replayd.plan.Verdict;
import sots.replayd.plan.VerifyOptions;
import sots.replayd.plan.VerifyPlan;
import sots.replayd.shim.ShimConfig;
import sots.replayd.store.Sha;

/** Plays turns of a chain under a build, and compares each with the chain. */
@JsonTypeName("verify")
public record VerifySpec(
        String chain,
        Sha dll,
        ShimConfig cfg,
        int firstTurn,
        int turnsTotal,
        @JsonUnwrapped VerifyOptions options) implements RunSpec {
    public static Intake.CheckedRequest accept(Intake intake, String name, GivenBuild given, VerifyOptions options) {
        Chain chain = intake.openChain(name);
        TurnRange turns = TurnRange.of(name, chain, options.turns());
        BuildUnderTest tested = BuildUnderTest.of(name, chain, given, options);
        intake.noteFirst(tested.notes());
        intake.keep(given.dll());
        return intake.accept(new VerifySpec(
                name, tested.build().dll(), tested.build().config(), turns.first(), turns.count(), options));
    }

    @Override
    public boolean comparesStrictly() {
        return options.strict();
    }

    @Override
    public RunWork start(RunSetup setup) {
        ChainJudge judge = setup.judge();
        Chain recorded = judge.chain();
        TraceComparer traces = new StoredTraceComparer(setup.folder(), setup.folder());
        ChainFile file = setup.context().chains().named(chain);
        int lastTurn = firstTurn + turnsTotal - 1;
        return new RunWork() {
            @Override
            public Plan plan() {
                return new ExplainedVerifyPlan(
                        new VerifyPlan(judge, setup.build(), firstTurn, lastTurn, options), traces);
            }

            @Override
            public List<String> keep(Assessment assessment) {
                boolean joinsUp = firstTurn <= Math.max(recorded.first().turn(), recorded.reproducedThrough()) + 1;
                if (joinsUp && assessment.next() instanceof Conclusion end && end.verdict() == Verdict.MATCH) {
                    file.markReproducedThrough(lastTurn);
                }
                if (assessment.next() instanceof Conclusion
                        && !assessment.learned().equals(ChainFacts.NONE)) {
                    file.learn(assessment.learned());
                }
                return List.of();
            }
        };
    }

    @Override
    public RunResult result(RunFindings found) {
        Integer probes =
                found.assessment().progress() instanceof Assessment.Bisecting bisecting ? bisecting.probes() : null;
        return new RunResult.OfVerify(
                chain,
                found.unconfirmed(),
                found.divergence(),
                found.replay(chain, options.strict()),
                found.blame(probes));
    }
}
