package sots.replayd.chain;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import sots.replayd.shim.Mode;
import sots.replayd.shim.Trace;

/**
 * What some chains show of one hook.
 *
 * @param turns how many turns are known to call it
 * @param onLoad whether it was seen while a save loaded
 * @param unknownIn the chains that may call it unseen
 */
public record HookCoverage(String hook, int turns, long calls, boolean onLoad, List<String> unknownIn) {
    /** Every hook that the chains' DLLs have or that the chains have called, by name. */
    public static List<HookCoverage> of(Map<String, Chain> chains) {
        SortedSet<String> hooks = new TreeSet<>();
        for (Chain chain : chains.values()) {
            hooks.addAll(chain.shimHooks());
            hooks.addAll(chain.loadHooks());
            knownTurns(chain).forEach(calls -> hooks.addAll(calls.keySet()));
        }
        return hooks.stream()
                .filter(hook -> !Trace.isSelfTest(hook))
                .map(hook -> of(hook, chains))
                .toList();
    }

    /** The entries that an End Turn wrote: all but the seed. */
    public static List<Chain.Entry> playedTurns(Chain chain) {
        return chain.turns().subList(1, chain.turns().size());
    }

    /** Whether the DLL's hooks are known, and the calls of every turn. */
    public static boolean isKnown(Chain chain) {
        return !chain.shimHooks().isEmpty() && knownTurns(chain).count() == chain.turnCount();
    }

    /** What is not known of the chain's hooks, and how to learn it. */
    public static Optional<String> gap(String name, Chain chain) {
        if (isKnown(chain)) {
            return Optional.empty();
        }
        long unknown = chain.turnCount() - knownTurns(chain).count();
        String gap = unknown > 0
                ? "the hooks of " + unknown + " of the " + chain.turnCount() + " turns of " + name + " are not known"
                : "the hooks that the DLL of " + name + " has are not known";
        Chain.Origin origin = chain.origin();
        if (origin == null) {
            return Optional.of(
                    gap + ": it was made from loose saves, so it has no build of its own to learn them from");
        }
        return Optional.of(
                origin.cfg().isOff()
                        ? gap + ": it was recorded with hooks=off, which writes no trace. Record it with hooks=trace"
                        : gap + "; it learns them from one `replayd verify " + name + "` under its own build");
    }

    private static HookCoverage of(String hook, Map<String, Chain> chains) {
        int turns = 0;
        long calls = 0;
        boolean onLoad = false;
        List<String> unknownIn = new ArrayList<>();
        for (Map.Entry<String, Chain> named : chains.entrySet()) {
            Chain chain = named.getValue();
            List<Long> counts = knownTurns(chain)
                    .flatMap(turn -> Stream.ofNullable(turn.get(hook)))
                    .toList();
            turns += counts.size();
            calls += counts.stream().mapToLong(Long::longValue).sum();
            onLoad |= chain.loadHooks().contains(hook);
            // The shim's asm stubs write records although it does not list them.
            boolean traced = !counts.isEmpty() || chain.loadHooks().contains(hook) || traces(chain, hook);
            if (!traced || !isKnown(chain)) {
                unknownIn.add(named.getKey());
            }
        }
        return new HookCoverage(hook, turns, calls, onLoad, List.copyOf(unknownIn));
    }

    /** A hook that the chain's DLL lacks, or that its shim.cfg turns off, leaves no record when the game calls it. */
    private static boolean traces(Chain chain, String hook) {
        Chain.Origin origin = chain.origin();
        return chain.shimHooks().contains(hook)
                && (origin == null || origin.cfg().mode(hook) != Mode.OFF);
    }

    private static Stream<Map<String, Long>> knownTurns(Chain chain) {
        return playedTurns(chain).stream().flatMap(entry -> Stream.ofNullable(entry.hooks()));
    }
}
