package sots.replayd.plan;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import sots.replayd.attempt.Attempt;
import sots.replayd.shim.Suspect;

/**
 * The attempts of a verify whose traces may point to the guilty hook.
 *
 * @param again another process that gave the same state, which shows what differs by chance
 */
public record FailingPlays(Attempt failing, @Nullable Attempt again) {
    /** Empty unless the state differed, and the shim wrote a trace. */
    public static Optional<FailingPlays> of(Divergence divergence, List<Attempt> attempts, SaveComparer comparer) {
        List<Attempt> traced = attempts.stream()
                .filter(attempt -> attempt.job().turn() == divergence.turn() && hasTrace(attempt))
                .toList();
        return traced.stream()
                .filter(attempt -> attempt.folder().equals(divergence.evidence())
                        && !divergence.differences().isEmpty())
                .findFirst()
                .map(failing -> new FailingPlays(
                        failing,
                        traced.stream()
                                .filter(other -> !other.equals(failing)
                                        && other.job()
                                                .build()
                                                .equals(failing.job().build())
                                        && comparer.compare(failing, other).alike())
                                .findFirst()
                                .orElse(null)));
    }

    /** Gives the suspects against a good attempt. */
    public Function<Attempt, List<Suspect>> suspectsBy(TraceComparer traces) {
        return good -> comparableWith(good) ? traces.suspects(this, good) : List.of();
    }

    /** Whether that attempt went through the same steps, and left a trace to compare with. */
    boolean comparableWith(Attempt good) {
        return good.job().turn() == failing.job().turn() && good.playedOn() == failing.playedOn() && hasTrace(good);
    }

    private static boolean hasTrace(Attempt attempt) {
        return attempt.outcome() instanceof Attempt.Played && attempt.trace() != null;
    }
}
