package sots.replayd.plan;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import sots.replayd.attempt.Attempt;
import sots.replayd.checksum.Difference;
import sots.replayd.shim.Build;
import sots.replayd.shim.Suspect;
import sots.replayd.shim.Trace;
import sots.replayd.store.Sha;

/**
 * What went wrong at a turn.
 *
 * @param differences those that no rule of the user's accepts
 * @param hookRecords the trace's records that logged {@code diverged} or {@code err}
 * @param actual null if the game wrote no save
 * @param evidence the folder of the attempt, within the run's
 * @param build the build that played that attempt; null for an engine and, like {@code hooks}, in a report of the first release
 * @param suspectHooks the calls whose results differ from those in the control's trace, the likeliest first
 * @param playedOnFrom the turn whose save was loaded, if the turn fails only when it is played on from there
 */
public record Divergence(
        int turn,
        List<String> subsystems,
        List<LeafChange> differences,
        List<Trace.FaultRecord> hookRecords,
        Sha input,
        Sha expected,
        @Nullable Sha actual,
        String evidence,
        @Nullable Build build,
        @Nullable Map<String, Trace.Counts> hooks,
        @JsonSetter(nulls = Nulls.AS_EMPTY) List<Suspect> suspectHooks,
        @Nullable Integer playedOnFrom) {
    /**
     * {@code a} is the expected value, {@code b} the actual one, and {@code input} the one before the turn; each is null
     * where that save has no such node. A report of the first release has neither {@code input} nor {@code field}.
     *
     * @param field the path with a star for each object
     */
    public record LeafChange(
            String path,
            @Nullable String field,
            @Nullable String input,
            @Nullable String a,
            @Nullable String b,
            @Nullable Long ulps,
            String line) {
        public static LeafChange of(Difference difference, @Nullable String input) {
            return new LeafChange(
                    difference.path().toString(),
                    difference.path().field(),
                    input,
                    difference.a(),
                    difference.b(),
                    difference.ulps(),
                    difference.line());
        }
    }

    static Divergence of(Attempt attempt, Sha expected, SaveComparer comparer) {
        return of(
                attempt,
                expected,
                attempt.outcome() instanceof Attempt.Played played
                        ? comparer.changes(attempt.job().input(), expected, played.save())
                        : SaveComparer.Changes.NONE,
                attempt.job().build());
    }

    static Divergence of(Attempt attempt, Sha expected, SaveComparer.Changes changes, @Nullable Build build) {
        return new Divergence(
                attempt.job().turn(),
                changes.subsystems(),
                changes.leaves(),
                HookCheck.faults(attempt),
                attempt.job().input(),
                expected,
                attempt.outcome() instanceof Attempt.Played played ? played.save() : null,
                attempt.folder(),
                build,
                attempt.hooks(),
                List.of(),
                null);
    }

    Divergence with(List<Trace.FaultRecord> records) {
        return new Divergence(
                turn,
                subsystems,
                differences,
                records,
                input,
                expected,
                actual,
                evidence,
                build,
                hooks,
                suspectHooks,
                playedOnFrom);
    }

    Divergence suspecting(List<Suspect> suspects) {
        return new Divergence(
                turn,
                subsystems,
                differences,
                hookRecords,
                input,
                expected,
                actual,
                evidence,
                build,
                hooks,
                suspects,
                playedOnFrom);
    }

    Divergence whenPlayedOnFrom(@Nullable Integer loaded) {
        return new Divergence(
                turn,
                subsystems,
                differences,
                hookRecords,
                input,
                expected,
                actual,
                evidence,
                build,
                hooks,
                suspectHooks,
                loaded);
    }
}
