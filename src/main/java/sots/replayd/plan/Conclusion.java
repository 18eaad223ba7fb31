package sots.replayd.plan;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import sots.replayd.checksum.Digest;
import sots.replayd.shim.Trace;
import sots.replayd.store.Sha;

/**
 * @param culpritHooks of a bisect: a smallest set of hooks that fails; empty if the turn fails with none replaced
 * @param sweep of a sweep: a row for each setting
 */
public record Conclusion(
        Verdict verdict,
        String reason,
        @Nullable Divergence divergence,
        @Nullable List<String> culpritHooks,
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

    /** A setting that differs from the chain's explains a failure before any hook does. */
    Conclusion namingFirst(Optional<String> cause) {
        return cause.isEmpty() || divergence == null
                ? this
                : new Conclusion(verdict, cause.get() + "; " + reason, divergence, culpritHooks, sweep);
    }

    public static Conclusion of(Verdict verdict, String reason) {
        return of(verdict, reason, null);
    }

    static Conclusion of(Verdict verdict, String reason, @Nullable Divergence divergence) {
        return new Conclusion(verdict, reason, divergence, null, List.of());
    }
}
