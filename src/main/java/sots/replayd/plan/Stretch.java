package sots.replayd.plan;

import java.util.List;
import org.jspecify.annotations.Nullable;
import sots.replayd.attempt.Attempt;
import sots.replayd.attempt.Job;
import sots.replayd.attempt.Purpose;
import sots.replayd.shim.Build;

/**
 * Turns of a chain in one game process: the save of {@code loaded} is loaded, and each turn up to {@code last} is played
 * on. If any of them does not count, the stretch starts again.
 */
record Stretch(ChainJudge judge, AttemptCounter counter, Purpose purpose, Build build, int loaded, int last) {
    /** The attempts at the last turn that show what playing on gives, a crash included. */
    List<Attempt> arrivals() {
        return attempts().stream().filter(this::arrived).toList();
    }

    /** The attempts at any of its turns that gave another state than the chain's. Another order of new fleets is none. */
    List<Attempt> strays() {
        return attempts().stream()
                .filter(attempt -> counter.clean(attempt) && judge.likeness(attempt) instanceof SaveComparer.Different)
                .toList();
    }

    boolean hasCrashed() {
        return attempts().stream().anyMatch(Attempt::crashed);
    }

    /** @param vm where to start the stretch, if it matters */
    Assessment.Next again(@Nullable Integer vm) {
        List<Attempt> recent =
                attempts().stream().filter(counter.history()::recent).toList();
        Job start =
                judge.job(loaded + 1, purpose, build).starting(Job.Start.FRESH).staying(true);
        Job job = recent.stream()
                .reduce((earlier, later) -> later)
                .filter(this::onTheWay)
                .map(this::after)
                .orElse(vm == null ? start : start.on(vm));
        List<Attempt> wasted = recent.stream()
                .filter(attempt -> !onTheWay(attempt) && !arrived(attempt))
                .toList();
        return new JobAttempts(job, List.of(), wasted, false, counter.history().vms()).again();
    }

    private Job after(Attempt attempt) {
        int turn = attempt.job().turn() + 1;
        return judge.job(turn, purpose, build)
                .starting(Job.Start.CONTINUE)
                .staying(turn < last)
                .on(attempt.vm());
    }

    private boolean onTheWay(Attempt attempt) {
        int turn = attempt.job().turn();
        return turn < last
                && (turn == loaded + 1 || attempt.playedOn())
                && counter.clean(attempt)
                && judge.matches(attempt);
    }

    private boolean arrived(Attempt attempt) {
        return attempt.job().turn() == last && attempt.playedOn() && (counter.clean(attempt) || attempt.crashed());
    }

    private List<Attempt> attempts() {
        return counter.history().attemptsFor(purpose);
    }
}
