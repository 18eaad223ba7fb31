package sots.replayd.run;

import com.fasterxml.jackson.annotation.JsonValue;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import sots.replayd.attempt.Attempt;
import sots.replayd.plan.Conclusion;
import sots.replayd.plan.Divergence;
import sots.replayd.plan.Verdict;
import sots.replayd.shim.ShimConfig;
import sots.replayd.shim.Trace;
import sots.replayd.store.Sha;

/**
 * A run as users see it: the JSON of the API and of {@code --json}, and {@code report.json} once it is done.
 *
 * @param reason why the run ended as it did, or what it is waiting for
 * @param retries how many attempts did not count; {@code retried} lists them
 * @param replay the command that plays the divergent turn again
 */
public record Report(
        int format,
        int id,
        String kind,
        @Nullable String label,
        @Nullable String chain,
        State state,
        @Nullable Verdict verdict,
        @Nullable String reason,
        Instant created,
        @Nullable Instant finished,
        @Nullable Shim shim,
        int firstTurn,
        int turnsTotal,
        int turnsDone,
        int turnsRelabelled,
        int retries,
        @Nullable Long estimateSeconds,
        @Nullable Divergence divergence,
        @Nullable String replay,
        @Nullable List<String> culpritHooks,
        @Nullable Integer probes,
        List<Conclusion.SweepRow> sweep,
        List<Turn> turns,
        List<Retry> retried,
        List<String> notes) {
    static final int FORMAT = 1;

    public enum State {
        QUEUED,
        RUNNING,
        WAITING,
        DONE;

        @JsonValue
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public record Shim(Sha dll, @Nullable String buildId, ShimConfig cfg) {}

    /** A turn that counted. */
    public record Turn(
            int turn,
            String purpose,
            String root,
            Attempt.Reached reached,
            @Nullable String relabelling,
            int vm,
            Map<String, Trace.Counts> hooks) {}

    public record Retry(int attempt, int turn, int vm, String reason) {}

    /** Without the parts that grow with the run, for lists and for polling. */
    public Report brief() {
        List<Turn> bare = turns.stream()
                .map(turn ->
                        new Turn(turn.turn, turn.purpose, turn.root, turn.reached, turn.relabelling, turn.vm, Map.of()))
                .toList();
        return new Report(
                format,
                id,
                kind,
                label,
                chain,
                state,
                verdict,
                reason,
                created,
                finished,
                shim,
                firstTurn,
                turnsTotal,
                turnsDone,
                turnsRelabelled,
                retries,
                estimateSeconds,
                divergence == null ? null : divergence.withoutDetail(),
                replay,
                culpritHooks,
                probes,
                List.of(),
                bare,
                retried,
                notes);
    }
}
