package sots.replayd.plan;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import sots.replayd.chain.Chain;
import sots.replayd.shim.Mode;
import sots.replayd.shim.ShimConfig;

/**
 * The turns that {@code --affected} plays: those that call a hook under test, and those of which the chain cannot say.
 *
 * @param beyondTheChain the hooks under test that the chain's own build did not trace. Any turn may call them
 */
public record AffectedTurns(Chain chain, ShimConfig config, List<String> beyondTheChain) {
    public static AffectedTurns of(Chain chain, ShimConfig config, Set<String> hooksOfTheBuild) {
        return new AffectedTurns(
                chain,
                config,
                Stream.concat(config.overriddenToRunNewCode().stream(), hooksOfTheBuild.stream())
                        .distinct()
                        .filter(hook -> config.tests(hook) && !isTraced(chain, hook))
                        .toList());
    }

    public boolean includes(int turn) {
        Map<String, Long> calls = chain.entry(turn).hooks();
        return calls == null
                || !beyondTheChain.isEmpty()
                || Stream.concat(calls.keySet().stream(), chain.loadHooks().stream())
                        .anyMatch(config::tests);
    }

    private static boolean isTraced(Chain chain, String hook) {
        return chain.shimHooks().contains(hook)
                && chain.origin() != null
                && chain.origin().cfg().mode(hook) != Mode.OFF;
    }
}
