package sots.replayd.plan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import sots.replayd.attempt.Attempt;
import sots.replayd.chain.ChainFacts;
import sots.replayd.shim.Mode;
import sots.replayd.shim.ShimConfig;
import sots.replayd.shim.Trace;

/**
 * Whether matching roots mean anything: a MATCH is worthless if the new code never ran.
 *
 * @param required the hooks whose new code must have run
 * @param writesTrace false for a DLL that is known not to be the shim
 */
record HookCheck(ShimConfig config, List<String> required, boolean writesTrace) {
    static List<Trace.FaultRecord> faults(Attempt attempt) {
        return attempt.trace() == null ? List.of() : attempt.trace().faults();
    }

    /** Adds what the attempts' traces show of the hooks. Of two attempts at one turn, the later in the list is taken. */
    static ChainFacts facts(Map<Integer, Boolean> playsOn, List<Attempt> attempts) {
        Map<Integer, Map<String, Long>> calls = new HashMap<>();
        Set<String> loadHooks = new HashSet<>();
        Set<String> shimHooks = new HashSet<>();
        for (Attempt attempt : attempts) {
            shimHooks.addAll(attempt.shimHooks());
            if (attempt.phases() != null) {
                calls.put(attempt.job().turn(), attempt.phases().turnCalls());
                loadHooks.addAll(attempt.phases().loadHooks());
            }
        }
        return new ChainFacts(playsOn, calls, shimHooks, loadHooks);
    }

    /** In words, for an attempt in which a hook has logged a fault. */
    static String firstFault(Attempt attempt) {
        Trace.FaultRecord fault = faults(attempt).getFirst();
        return "hook " + fault.hook() + " logged " + (fault.error() ? "err" : "diverged");
    }

    /** Without a trace nothing shows that the DLL was the shim at all, whatever the game did. */
    Optional<String> missingTrace(Attempt attempt) {
        boolean expected = config.testsAnyHook() || (writesTrace && !config.isOff());
        return expected && attempt.trace() == null
                ? Optional.of(
                        "the shim wrote no trace at turn " + attempt.job().turn()
                                + ", so nothing shows that it was loaded; check trace.path, hooks=, and that the DLL is the shim")
                : Optional.empty();
    }

    /** Why the attempt's trace cannot be relied on. An unreadable record may hide a divergence. */
    Optional<String> unsound(Attempt attempt) {
        Trace trace = attempt.trace();
        if (trace == null) {
            return missingTrace(attempt);
        }
        if (attempt.tracecmp() != null) {
            return Optional.of(attempt.tracecmp() + " at turn " + attempt.job().turn() + "; see " + attempt.folder()
                    + "/tracecmp.txt");
        }
        return config.testsAnyHook() && trace.invalid() > 0
                ? Optional.of(
                        "line " + trace.firstInvalidLine() + " of " + attempt.folder() + "/trace.jsonl is not a record")
                : Optional.empty();
    }

    Optional<String> untested(List<Assessment.Counted> turns) {
        Optional<String> unsound =
                turns.stream().flatMap(turn -> unsound(turn.attempt()).stream()).findFirst();
        if (unsound.isPresent()) {
            return unsound;
        }
        List<String> missing = neverRan(required, turns);
        if (!missing.isEmpty()) {
            return Optional.of("a required hook never ran: " + Phrases.some(missing));
        }
        return config.testsAnyHook() && ran(turns).isEmpty()
                ? Optional.of("no hook that was to be replaced or compared ever ran")
                : Optional.empty();
    }

    /** A hook that someone has named in shim.cfg is one that they mean to test. */
    Optional<String> idleThoughNamed(List<Assessment.Counted> turns, List<String> allowed) {
        List<String> idle = neverRan(config.overriddenToRunNewCode(), turns).stream()
                .filter(hook -> !allowed.contains(hook))
                .toList();
        return idle.isEmpty()
                ? Optional.empty()
                : Optional.of("shim.cfg names a hook that no turn of the chain calls: " + Phrases.some(idle)
                        + ". Record a chain that does, or add --allow-idle " + idle.getFirst());
    }

    /** Such as "12 of 14 replaced hooks ran". */
    String inWords(List<Assessment.Counted> turns) {
        List<String> parts = new ArrayList<>();
        for (Mode mode : List.of(Mode.REPLACE, Mode.COMPARE)) {
            long all = tested(turns).filter(hook -> config.mode(hook) == mode).count();
            long ran = ran(turns).stream()
                    .filter(hook -> config.mode(hook) == mode)
                    .count();
            if (all > 0) {
                parts.add(ran + " of " + all + " " + mode.participle());
            }
        }
        return parts.isEmpty() ? "no new code ran" : String.join(" and ", parts) + " hooks ran";
    }

    List<String> notes(List<Assessment.Counted> turns) {
        List<String> notes = new ArrayList<>();
        List<String> idle = neverRan(tested(turns).toList(), turns);
        if (!idle.isEmpty()) {
            notes.add("replaced or compared, but called in no turn: " + String.join(", ", idle));
        }
        if (totals(turns).values().stream().anyMatch(counts -> counts.diverged() > 0)) {
            notes.add(
                    "the shim logged diverged in a turn in which tracecmp.py found no divergence, and the tool decides");
        }
        return notes;
    }

    private List<String> neverRan(List<String> hooks, List<Assessment.Counted> turns) {
        Set<String> ran = ran(turns);
        return hooks.stream().filter(hook -> !ran.contains(hook)).toList();
    }

    /** The hooks whose new code was called. */
    private Set<String> ran(List<Assessment.Counted> turns) {
        return tested(turns).filter(totals(turns)::containsKey).collect(Collectors.toSet());
    }

    private static Map<String, Trace.Counts> totals(List<Assessment.Counted> turns) {
        return Trace.Counts.totals(turns.stream().map(turn -> turn.attempt().hooks()));
    }

    /** Only the hooks that the shim lists can run new code: its asm stubs write records too, but only ever trace. */
    private Stream<String> tested(List<Assessment.Counted> turns) {
        return traces(turns)
                .limit(1)
                .flatMap(trace -> trace.meta() == null ? Stream.empty() : trace.meta().hooks().stream())
                .filter(config::tests);
    }

    private static Stream<Trace> traces(List<Assessment.Counted> turns) {
        return turns.stream().flatMap(turn -> Stream.ofNullable(turn.attempt().trace()));
    }
}
