package sots.replayd.run;

import org.jspecify.annotations.Nullable;
import sots.replayd.attempt.Saves;
import sots.replayd.chain.Chain;
import sots.replayd.plan.SaveComparer;
import sots.replayd.shim.Build;
import sots.replayd.store.Refusal;
import sots.replayd.store.Sha;

/** What a {@link RunSpec} starts from. {@code chain} is the chain as it was then, if there was one. */
record RunSetup(
        RunContext context,
        Saves saves,
        SaveComparer comparer,
        @Nullable Chain chain,
        Build build,
        Sha exe) {
    Chain existingChain() {
        if (chain == null) {
            throw new Refusal("the run's chain is gone from " + context.home().chains());
        }
        return chain;
    }
}
