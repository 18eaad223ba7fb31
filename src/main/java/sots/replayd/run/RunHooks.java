package sots.replayd.run;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import sots.replayd.attempt.Attempt;
import sots.replayd.shim.Mode;
import sots.replayd.shim.ShimConfig;
import sots.replayd.shim.Trace;
import sots.replayd.store.Refusal;

/**
 * The hooks of one run's DLL: how each was set, and how often the run called it.
 *
 * @param turns how many turns the calls are from
 * @param listed whether a trace gives the DLL's list. Without it, {@code hooks} has only those that were called
 */
public record RunHooks(int id, ShimConfig cfg, int turns, boolean listed, List<RunHook> hooks) {
    /** @param calls with those of launches and loads; null if the run could not have seen one */
    public record RunHook(String hook, Mode mode, @Nullable Long calls) {}

    public static RunHooks of(Report report, List<Attempt> attempts) {
        int id = report.header().id();
        if (!(report.result() instanceof RunResult.OfVerify || report.result() instanceof RunResult.OfRecording)) {
            throw new Refusal(
                    "coverage takes a verify or a recording, which plays its turns under one shim.cfg; the kind"
                            + " of run " + id + " is " + report.result().kind());
        }
        Report.PlayedBuild shim = report.header().shim();
        if (shim == null) {
            throw new Refusal("run " + id + " has not reached a VM, so its build is not known");
        }
        // A verify may play the chain's own DLL too, to rule out the lab.
        Set<String> listed = attempts.stream()
                .filter(attempt -> attempt.job().build().dll().equals(shim.dll()))
                .flatMap(attempt -> attempt.shimHooks().stream())
                .collect(Collectors.toSet());
        Map<String, Trace.Counts> totals = report.hookTotals();
        int turns = report.header().turns().size();
        boolean sawCalls = turns > 0 || !totals.isEmpty();
        List<RunHook> hooks = Stream.concat(listed.stream(), totals.keySet().stream())
                .filter(hook -> !Trace.isSelfTest(hook))
                .distinct()
                .sorted()
                .map(hook -> {
                    // The shim's asm stubs are not in its list, and only ever trace.
                    Mode mode = listed.isEmpty() || listed.contains(hook)
                            ? shim.cfg().mode(hook)
                            : Mode.TRACE;
                    long calls = totals.getOrDefault(hook, Trace.Counts.NONE).calls();
                    return new RunHook(hook, mode, sawCalls && mode != Mode.OFF ? calls : null);
                })
                .toList();
        return new RunHooks(id, shim.cfg(), turns, !listed.isEmpty(), hooks);
    }
}
