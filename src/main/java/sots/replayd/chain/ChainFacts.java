package sots.replayd.chain;

import java.util.Map;
import java.util.Set;

/** What a run of a chain's own build has shown of it. The maps are by turn; {@link Chain.Entry} explains their values. */
public record ChainFacts(
        Map<Integer, Boolean> playsOn,
        Map<Integer, Map<String, Long>> calls,
        Set<String> shimHooks,
        Set<String> loadHooks) {
    public static final ChainFacts NONE = new ChainFacts(Map.of(), Map.of(), Set.of(), Set.of());
}
