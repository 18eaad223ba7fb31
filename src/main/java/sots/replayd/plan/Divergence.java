package sots.replayd.plan;

import java.util.List;
import org.jspecify.annotations.Nullable;
import sots.replayd.checksum.Difference;
import sots.replayd.shim.Trace;
import sots.replayd.store.Sha;
import sots.replayd.turn.Attempt;
import sots.replayd.turn.Job;

/**
 * What went wrong at a turn.
 *
 * @param hookRecords the trace's records that logged {@code diverged} or {@code err}
 * @param actual null if the game wrote no save
 * @param evidence the folder of the attempt, within the run's
 */
public record Divergence(
        int turn,
        List<String> subsystems,
        List<Leaf> differences,
        List<Trace.Fault> hookRecords,
        Sha input,
        Sha expected,
        @Nullable Sha actual,
        String evidence) {

    /** {@code a} is the expected value and {@code b} the actual one; null where that side has no such node. */
    public record Leaf(
            String path,
            @Nullable String a,
            @Nullable String b,
            @Nullable Long ulps,
            String line) {
        public static Leaf of(Difference difference) {
            return new Leaf(difference.path(), difference.a(), difference.b(), difference.ulps(), difference.line());
        }
    }

    static Divergence of(Attempt attempt, Sha expected, States states) {
        List<Trace.Fault> records =
                attempt.trace() == null ? List.of() : attempt.trace().faults();
        Job job = attempt.job();
        if (!(attempt.outcome() instanceof Attempt.Played played)) {
            return new Divergence(
                    job.turn(), List.of(), List.of(), records, job.input(), expected, null, attempt.folder());
        }
        States.Changes changes = states.changes(job.input(), expected, played.save());
        return new Divergence(
                job.turn(),
                changes.subsystems(),
                changes.leaves(),
                records,
                job.input(),
                expected,
                played.save(),
                attempt.folder());
    }

    Divergence with(List<Trace.Fault> records) {
        return new Divergence(turn, subsystems, differences, records, input, expected, actual, evidence);
    }

    public Divergence withoutDetail() {
        return new Divergence(turn, subsystems, List.of(), List.of(), input, expected, actual, evidence);
    }
}
