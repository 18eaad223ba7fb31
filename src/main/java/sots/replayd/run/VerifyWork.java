package sots.replayd.run;

import java.util.List;
import sots.replayd.attempt.Attempt;
import sots.replayd.chain.Chain;
import sots.replayd.chain.ChainFacts;
import sots.replayd.chain.ChainFile;
import sots.replayd.plan.Assessment;
import sots.replayd.plan.Conclusion;
import sots.replayd.plan.ExplainedVerifyPlan;
import sots.replayd.plan.Verdict;
import sots.replayd.plan.VerifyPlan;

/** A verify under way. When it ends, the chain keeps what it has shown. An engine's verify leaves the chain alone. */
record VerifyWork(ExplainedVerifyPlan plan, ChainFile file) implements RunWork {
    @Override
    public void prepare(Attempt attempt) {
        var _ = plan.verify().judge().matches(attempt);
    }

    @Override
    public List<String> keep(Assessment assessment) {
        VerifyPlan verify = plan.verify();
        if (!(assessment.next() instanceof Conclusion end) || verify.judge().ofAnEngine()) {
            return List.of();
        }
        Chain recorded = verify.judge().chain();
        boolean joinsUp = verify.firstTurn() <= Math.max(recorded.first().turn(), recorded.reproducedThrough()) + 1;
        boolean everyTurn = assessment.counted().size() == verify.lastTurn() - verify.firstTurn() + 1;
        if (end.verdict() == Verdict.MATCH && joinsUp && everyTurn) {
            file.markReproducedThrough(verify.lastTurn());
        }
        if (!assessment.learned().equals(ChainFacts.NONE)) {
            file.learn(assessment.learned());
        }
        return List.of();
    }
}
