package sots.replayd.api;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import sots.replayd.plan.Divergence;
import sots.replayd.shim.Build;
import sots.replayd.shim.Suspect;
import sots.replayd.shim.Trace;
import sots.replayd.store.Sha;

/** What went wrong at a turn. {@link Divergence} explains the components. One that is not {@code confirmed} was played only once. */
public record DivergenceView(
        int turn,
        boolean confirmed,
        List<String> subsystems,
        List<LeafView> differences,
        List<Trace.FaultRecord> hookRecords,
        Sha input,
        Sha expected,
        @Nullable Sha actual,
        String evidence,
        @Nullable Build build,
        @Nullable Map<String, Trace.Counts> hooks,
        List<Suspect> suspectHooks,
        @Nullable Integer playedOnFrom) {
    static DivergenceView of(Divergence found, boolean confirmed, boolean brief) {
        return new DivergenceView(
                found.turn(),
                confirmed,
                found.subsystems(),
                brief ? List.of() : LeafView.of(found.differences()),
                brief ? List.of() : found.hookRecords(),
                found.input(),
                found.expected(),
                found.actual(),
                found.evidence(),
                found.build(),
                brief ? Map.of() : found.hooks(),
                found.suspectHooks(),
                found.playedOnFrom());
    }
}
