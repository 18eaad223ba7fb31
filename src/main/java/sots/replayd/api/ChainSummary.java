package sots.replayd.api;

import org.jspecify.annotations.Nullable;
import sots.replayd.chain.Chain;
import sots.replayd.chain.ChainFile;
import sots.replayd.store.Refusal;

/**
 * A chain in a list.
 *
 * @param modes how its build ran its hooks; null for loose saves
 * @param reproduced whether every turn has been matched by a verify
 * @param problem why the chain cannot be read, and then the other values are blank
 */
public record ChainSummary(
        String name,
        int firstTurn,
        int lastTurn,
        int turnCount,
        @Nullable String buildId,
        @Nullable String modes,
        boolean reproduced,
        @Nullable String problem) {
    public static ChainSummary of(String name, ChainFile file) {
        try {
            Chain chain = file.read();
            String buildId = chain.origin() == null ? null : chain.origin().buildId();
            return new ChainSummary(
                    name,
                    chain.first().turn(),
                    chain.last().turn(),
                    chain.turnCount(),
                    buildId,
                    chain.origin() == null ? null : chain.origin().cfg().modes(),
                    chain.reproduced(),
                    null);
        } catch (Refusal e) {
            return new ChainSummary(name, 0, 0, 0, null, null, false, e.getMessage());
        }
    }
}
