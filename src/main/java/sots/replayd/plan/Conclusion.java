package sots.replayd.plan;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import sots.replayd.checksum.Digest;
import sots.replayd.shim.Trace;
import sots.replayd.store.Sha;

/**
 * @param bisected null unless a bisect has found its culprits
 * @param sweep of a sweep: a row for each setting
 */
public record Conclusion(
        Verdict verdict,
        String reason,
        @Nullable Divergence divergence,
        @Nullable Bisected bisected,
        List<SweepRow> sweep)
        implements Assessment.Next {

    /** @param moved the leaves that differ from the first row's */
    public record SweepRow(
            String setting,
            Digest root,
            Sha save,
            @Nullable String relabelling,
            List<Divergence.LeafChange> moved,
            List<Trace.ControlWord> controlWords) {}

    /** @param culprits the independent faults. One with no hooks is outside them all */
    public record Bisected(List<Culprit> culprits, int probes) {
        public List<String> hooks() {
            return culprits.stream()
                    .flatMap(culprit -> culprit.hooks().stream())
                    .toList();
        }
    }

    /**
     * A set of hooks that fails the turn, and that passes it without any one of them.
     *
     * @param differences the leaves that these hooks move by themselves
     */
    public record Culprit(List<String> hooks, boolean crashes, List<Divergence.LeafChange> differences) {}

    /** A setting that differs from the chain's explains a failure before any hook does. */
    Conclusion namingFirst(Optional<String> cause) {
        return cause.isEmpty() || divergence == null
                ? this
                : new Conclusion(verdict, cause.get() + "; " + reason, divergence, bisected, sweep);
    }

    public static Conclusion of(Verdict verdict, String reason) {
        return of(verdict, reason, null);
    }

    static Conclusion of(Verdict verdict, String reason, @Nullable Divergence divergence) {
        return new Conclusion(verdict, reason, divergence, null, List.of());
    }
}
