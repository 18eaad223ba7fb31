package sots.replayd.plan;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import sots.replayd.attempt.Attempt;
import sots.replayd.attempt.Job;
import sots.replayd.chain.ChainFacts;
import sots.replayd.checksum.AcceptAudit;
import sots.replayd.store.Sha;

/**
 * Where a run stands: what has counted so far, and what comes next.
 *
 * @param learned what the run has shown of its chain's own build
 * @param withdrawn the saves that had counted for a recording, and that fresh processes do not give
 */
public record Assessment(
        Next next,
        List<Counted> counted,
        List<String> notes,
        Progress progress,
        Aside aside,
        ChainFacts learned,
        Set<Sha> withdrawn) {
    public Assessment(Next next, List<Counted> counted, List<String> notes) {
        this(next, counted, notes, new PlayingTurns(), Aside.NONE, ChainFacts.NONE, Set.of());
    }

    /**
     * @param relabelling the exchange of new fleets' ids that the attempt needed to match, or null if it needed none
     * @param accepted whether it differs from the chain in ways that the user's rules accept
     */
    public record Counted(Attempt attempt, @Nullable String relabelling, boolean accepted) {
        Counted(Attempt attempt) {
            this(attempt, null, false);
        }
    }

    public sealed interface Next permits Play, Conclusion {}

    /** Attempts that may be played now, in any order or at once; the most urgent first. */
    public record Play(List<Job> jobs) implements Next {
        static Play of(Job job) {
            return new Play(List.of(job));
        }
    }

    /** What the run is doing, beyond counting turns. */
    public sealed interface Progress {}

    public record PlayingTurns() implements Progress {}

    /** An attempt has differed, which may yet be the lab's fault. */
    public record Confirming(Divergence divergence) implements Progress {}

    /** A verify has its verdict, and is looking for the hooks to blame. */
    public record Bisecting(Divergence divergence, int probes) implements Progress {}

    /** A recording has all its turns, and has played that many of them again. */
    public record Replaying(int turns) implements Progress {}

    /** A suite, with the assessment of each of its chains. */
    public record PerChain(List<Assessment> chains) implements Progress {}

    /**
     * What a run has seen that does not decide its verdict.
     *
     * @param later the turns that failed after the earliest, each played once
     * @param accepted what the user's rules did; null if there are none
     * @param comparison of a recording that is compared with an older chain
     */
    public record Aside(
            List<Divergence> later,
            @Nullable AcceptAudit accepted,
            @Nullable ChainComparison comparison) {
        static final Aside NONE = new Aside(List.of(), null, null);
    }

    Assessment with(Next otherNext, List<String> moreNotes, Progress otherProgress) {
        return new Assessment(
                otherNext,
                counted,
                Stream.concat(notes.stream(), moreNotes.stream()).distinct().toList(),
                otherProgress,
                aside,
                learned,
                withdrawn);
    }

    Assessment with(Aside other) {
        return new Assessment(next, counted, notes, progress, other, learned, withdrawn);
    }

    boolean hasPassed() {
        return next instanceof Conclusion end && end.verdict().passes();
    }
}
