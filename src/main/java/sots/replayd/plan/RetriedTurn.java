package sots.replayd.plan;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import sots.replayd.attempt.Purpose;

/**
 * The turn at which an earlier verify failed. A retry plays it before all others.
 *
 * @param playedOnFrom the turn whose save to load, if the turn failed only when it was played on from there
 */
public record RetriedTurn(int turn, @Nullable Integer playedOnFrom) {
    public int firstTurn() {
        return playedOnFrom == null ? turn : playedOnFrom + 1;
    }

    /**
     * The attempts that the whole verify goes by. Empty until the turn has passed. Where a verify would play on into that
     * turn, its first plays are left out, so that it is played again in its place: that tests more, and saves a load.
     */
    Optional<History> oncePassed(VerifyPlan whole, History history) {
        if (playedOnFrom != null || turn == whole.firstTurn() || whole.options().reload()) {
            return Optional.of(history).filter(all -> assess(whole, all).hasPassed());
        }
        int count = history.attempts().size();
        return IntStream.rangeClosed(1, count)
                .filter(first -> assess(whole, history.part(0, first)).hasPassed())
                .mapToObj(first -> history.part(first, count))
                .findFirst();
    }

    Assessment assess(VerifyPlan whole, History history) {
        Assessment alone = new VerifyPass(
                        new VerifyPlan(
                                whole.judge(),
                                whole.build(),
                                firstTurn(),
                                turn,
                                whole.options().forARetriedTurn(),
                                null),
                        history)
                .run();
        Assessment.Next next = stretchToPlay(whole, history, alone).orElse(alone.next());
        return alone.with(
                next,
                next instanceof Conclusion && whole.firstTurn() < firstTurn()
                        ? List.of("turn " + turn + " was retried first and did not pass, so the turns before "
                                + firstTurn() + " were not played")
                        : List.of(),
                alone.progress());
    }

    /**
     * A verify may load any turn, after a lost click or on a second VM. That would not test this fault, so the stretch
     * is played in one process. Whatever goes wrong on the way is left to the verify to judge.
     */
    private Optional<Assessment.Next> stretchToPlay(VerifyPlan whole, History history, Assessment alone) {
        if (playedOnFrom == null) {
            return Optional.empty();
        }
        int loaded = playedOnFrom;
        Stretch stretch = new Stretch(
                whole.judge(),
                new AttemptCounter(history, whole.judge().comparer()),
                Purpose.Standard.VERIFY,
                whole.build(),
                loaded,
                turn);
        boolean allWell = alone.next() instanceof Assessment.Play
                && alone.progress() instanceof Assessment.PlayingTurns
                && !stretch.hasCrashed();
        boolean arrived = stretch.arrivals().stream().anyMatch(attempt -> history.loadedBefore(attempt) <= loaded);
        return !arrived && (allWell || alone.hasPassed()) ? Optional.of(stretch.again(null)) : Optional.empty();
    }
}
