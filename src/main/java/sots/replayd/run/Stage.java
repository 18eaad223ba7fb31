package sots.replayd.run;

import org.jspecify.annotations.Nullable;
import sots.replayd.chain.Chain;
import sots.replayd.plan.States;
import sots.replayd.shim.Build;
import sots.replayd.store.Refusal;
import sots.replayd.store.Sha;
import sots.replayd.turn.Saves;

/** What a {@link Task} starts from. {@code chain} is the chain as it was then, if there was one. */
record Stage(
        Workshop workshop,
        Saves saves,
        States states,
        @Nullable Chain chain,
        Build build,
        Sha exe) {
    Chain existingChain() {
        if (chain == null) {
            throw new Refusal("the run's chain is gone from " + workshop.home().chains());
        }
        return chain;
    }
}
