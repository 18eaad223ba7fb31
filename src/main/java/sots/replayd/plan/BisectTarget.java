package sots.replayd.plan;

import static java.util.Objects.requireNonNullElse;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import sots.replayd.attempt.Attempt;
import sots.replayd.attempt.Purpose;
import sots.replayd.shim.ShimConfig;
import sots.replayd.shim.Suspect;

/**
 * The failure that a bisect is to explain.
 *
 * @param playedOnFrom the turn whose save to load, if the turn fails only when it is played on from there
 * @param replaced every hook that the build replaces or compares
 * @param candidates those of them that may be to blame
 * @param suspects the calls that the traces point to, which are tried first
 */
public record BisectTarget(
        int turn,
        @Nullable Integer playedOnFrom,
        List<String> replaced,
        List<String> candidates,
        List<Suspect> suspects) {
    /** False if the state matched, since the verdict then comes from a hook's own record. */
    public static boolean isNeeded(Verdict verdict, Divergence divergence) {
        return verdict == Verdict.CRASHED || !divergence.differences().isEmpty();
    }

    /** @param attempts those of the verify that failed */
    public static BisectTarget of(ShimConfig cfg, Verdict verdict, Divergence divergence, List<Attempt> attempts) {
        int loaded = requireNonNullElse(divergence.playedOnFrom(), divergence.turn() - 1);
        Set<String> known = new TreeSet<>(cfg.overriddenToRunNewCode());
        Set<String> called = new HashSet<>();
        for (Attempt attempt : attempts) {
            if (attempt.job().purpose() == Purpose.Standard.VERIFY) {
                known.addAll(attempt.shimHooks());
                int turn = attempt.job().turn();
                called.addAll(
                        turn > loaded && turn <= divergence.turn()
                                ? attempt.hooks().keySet()
                                : Set.of());
            }
        }
        List<String> replaced = known.stream().filter(cfg::tests).toList();
        // A call that crashes leaves no record, so after a crash the trace clears no hook.
        List<String> candidates = verdict == Verdict.CRASHED
                ? replaced
                : replaced.stream().filter(called::contains).toList();
        return new BisectTarget(
                divergence.turn(), divergence.playedOnFrom(), replaced, candidates, divergence.suspectHooks());
    }

    /** The probes that one culprit takes on one VM. */
    public int probesExpected() {
        if (candidates.isEmpty()) {
            return 1;
        }
        return suspects.isEmpty() ? 4 + Integer.SIZE - Integer.numberOfLeadingZeros(candidates.size() - 1) : 3;
    }

    /** With these suspects first, and one call of each hook. */
    BisectTarget suspecting(List<Suspect> first) {
        Map<String, Suspect> byHook = new LinkedHashMap<>();
        Stream.concat(first.stream(), suspects.stream())
                .forEach(suspect -> byHook.putIfAbsent(suspect.hook(), suspect));
        return new BisectTarget(turn, playedOnFrom, replaced, candidates, List.copyOf(byHook.values()));
    }

    List<String> suspectHooks() {
        return suspects.stream()
                .map(Suspect::hook)
                .filter(replaced::contains)
                .distinct()
                .toList();
    }
}
