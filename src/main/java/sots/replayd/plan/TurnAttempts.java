package sots.replayd.plan;

import java.util.List;
import java.util.Optional;
import sots.replayd.attempt.Attempt;

/**
 * A verify's attempts at one turn. One that was played on, or that stayed on the map, proves a match by itself. Against
 * the build it counts only once a fresh process agrees: the process may hold state from earlier turns, and on the map
 * nothing shows whether a doubled End Turn has put the next turn's calls into the trace.
 */
record TurnAttempts(ChainJudge judge, AttemptCounter counter, List<Attempt> all) {
    /** Those that the verdict table may go by. */
    List<Attempt> usable() {
        Optional<Attempt> fresh = all.stream()
                .filter(attempt -> attempt.reached() == Attempt.Reached.LAUNCHED
                        && counter.clean(attempt)
                        && !needsWitness(attempt))
                .findFirst()
                .filter(attempt -> !judge.passes(attempt));
        return all.stream()
                .filter(attempt -> !needsWitness(attempt)
                        || fresh.filter(witness -> judge.comparer()
                                        .compare(attempt, witness)
                                        .alike())
                                .isPresent())
                .toList();
    }

    /** The first that wrote another state than the chain's, or in which a hook logged a fault. */
    Optional<Attempt> firstWrong() {
        return all.stream().filter(this::isWrong).findFirst();
    }

    Optional<Attempt> failedWhenPlayedOn() {
        return all.stream()
                .filter(attempt -> attempt.playedOn() && (isWrong(attempt) || attempt.crashed()))
                .findFirst();
    }

    private boolean isWrong(Attempt attempt) {
        return counter.clean(attempt) && !judge.passes(attempt);
    }

    private boolean needsWitness(Attempt attempt) {
        return isWrong(attempt) && (attempt.playedOn() || (attempt.job().staysOnMap() && judge.matches(attempt)));
    }
}
