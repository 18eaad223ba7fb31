package sots.replayd.plan;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import sots.replayd.shim.ShimConfig;
import sots.replayd.shim.Trace;
import sots.replayd.turn.Attempt;

/** Whether matching roots mean anything: a MATCH is worthless if the new code never ran. */
record HookCheck(ShimConfig config, List<String> required) {
    static List<Trace.Fault> faults(Attempt attempt) {
        return attempt.trace() == null ? List.of() : attempt.trace().faults();
    }

    /** Whether the attempt has all the trace that this build needs. An unreadable record may hide a divergence. */
    boolean traceIsSound(Attempt attempt) {
        return (!config.testsAnyHook() && required.isEmpty())
                || (attempt.trace() != null && attempt.trace().invalid() == 0);
    }

    Optional<String> untested(List<Assessment.Counted> turns) {
        for (Assessment.Counted turn : turns) {
            Attempt attempt = turn.attempt();
            if (!traceIsSound(attempt)) {
                return Optional.of(
                        attempt.trace() == null
                                ? "the shim wrote no trace at turn "
                                        + attempt.job().turn()
                                        + ", so nothing shows that a hook ran; check trace.path, hooks=, and that the DLL is the shim"
                                : "line " + attempt.trace().firstInvalidLine() + " of " + attempt.folder()
                                        + "/trace.jsonl is not a record");
            }
        }
        Set<String> called = called(turns);
        List<String> missing =
                required.stream().filter(hook -> !called.contains(hook)).toList();
        if (!missing.isEmpty()) {
            return Optional.of("a required hook never ran: " + Words.some(missing));
        }
        return config.testsAnyHook() && tested(turns).noneMatch(called::contains)
                ? Optional.of("no hook that was to be replaced or compared ever ran")
                : Optional.empty();
    }

    List<String> notes(List<Assessment.Counted> turns) {
        Set<String> called = called(turns);
        List<String> idle = tested(turns).filter(hook -> !called.contains(hook)).toList();
        return idle.isEmpty()
                ? List.of()
                : List.of("replaced or compared, but called in no turn: " + String.join(", ", idle));
    }

    /** Only the hooks that the shim lists can run new code: its asm stubs write records too, but only ever trace. */
    private Stream<String> tested(List<Assessment.Counted> turns) {
        return traces(turns)
                .limit(1)
                .flatMap(trace -> trace.meta() == null ? Stream.empty() : trace.meta().hooks().stream())
                .filter(config::tests);
    }

    private static Set<String> called(List<Assessment.Counted> turns) {
        return traces(turns).flatMap(trace -> trace.hooks().keySet().stream()).collect(Collectors.toSet());
    }

    private static Stream<Trace> traces(List<Assessment.Counted> turns) {
        return turns.stream().flatMap(turn -> Stream.ofNullable(turn.attempt().trace()));
    }
}
