package sots.replayd.run;

import org.jspecify.annotations.Nullable;
import sots.replayd.attempt.Saves;
import sots.replayd.chain.Chain;
import sots.replayd.chain.ChainFile;
import sots.replayd.checksum.AcceptRules;
import sots.replayd.plan.ChainJudge;
import sots.replayd.plan.SaveComparer;
import sots.replayd.shim.Build;
import sots.replayd.store.Refusal;
import sots.replayd.store.Sha;

/**
 * What is known of a run once a runner has been inspected, and what its plan starts from.
 *
 * @param chain the run's first chain as it was then, if there was one
 * @param exe the hash of the game's program
 */
record RunSetup(
        RunContext context,
        RunFolder folder,
        Saves saves,
        SaveComparer comparer,
        @Nullable Chain chain,
        Build build,
        Sha exe) {
    /** @param accept the text of the user's rules, if there are any */
    ChainJudge judge(String name, @Nullable String accept, boolean ofAnEngine) {
        ChainFile file = context.chains().named(name);
        if (!file.exists()) {
            throw new Refusal("the run's chain is gone from " + context.home().chains());
        }
        return new ChainJudge(
                ofAnEngine ? file.read().forAnEngine() : file.read(),
                comparer,
                accept == null ? AcceptRules.NONE : AcceptRules.parse("accept", accept),
                ofAnEngine);
    }
}
