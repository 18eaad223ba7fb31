package sots.replayd.plan;

import java.util.List;
import java.util.Optional;
import sots.replayd.attempt.Attempt;
import sots.replayd.attempt.Purpose;

/**
 * The chain's own build plays a failing turn too, to rule out the lab. That clears only the VM on which it was played,
 * and only for that time.
 */
record Control(ChainJudge judge, int turn, AttemptCounter counter) {
    Control {
        judge = judge.withoutRules();
    }

    /** A crash is proved if, on the same VM, two crashes and then a matching control came before it. */
    Optional<Attempt> provenCrash(JobAttempts tally) {
        return tally.crashes().stream()
                .filter(crash -> afterTwoCrashes(tally, crash.vm()).stream()
                        .anyMatch(control -> control.vm() == crash.vm()
                                && control.number() < crash.number()
                                && judge.matches(control)))
                .findFirst();
    }

    /** What to play next for a job that has crashed, until it has a {@link #provenCrash}. */
    Assessment.Next towardsProof(JobAttempts tally) {
        Attempt crash = last(tally.crashes());
        if (crashesOn(tally, crash.vm()).size() < 2) {
            return tally.again(tally.job().beside(crash));
        }
        List<Attempt> controls = afterTwoCrashes(tally, crash.vm());
        if (controls.isEmpty()) {
            return playBeside(crash);
        }
        return unstable().orElseGet(() -> tally.againDespiteDialogs(tally.job().beside(last(controls))));
    }

    /** What to play next when attempts agree on another state than the chain's. Empty once a control has matched on the VM of one. */
    Optional<Assessment.Next> towardsVouching(JobAttempts tally) {
        List<Attempt> controls = tally().counted();
        Attempt latest = last(tally.counted());
        Optional<Assessment.Next> unstable = unstable();
        if (unstable.isPresent()
                || controls.stream()
                        .anyMatch(control ->
                                tally.counted().stream().anyMatch(attempt -> attempt.vm() == control.vm()))) {
            return unstable;
        }
        // The build and the control are asked for by turns, so that a VM that stays at the run ends up playing both.
        return Optional.of(
                controls.isEmpty() || last(controls).number() < latest.number()
                        ? playBeside(latest)
                        : tally.again(tally.job().beside(last(controls))));
    }

    private Optional<Assessment.Next> unstable() {
        return tally().counted().stream()
                .filter(control -> !judge.matches(control))
                .findFirst()
                .map(control -> Conclusion.of(
                        Verdict.UNSTABLE,
                        "turn " + turn + ": the chain does not reproduce here: the control, its own build, differs too"
                                + (judge.likeness(control) instanceof SaveComparer.RelabellingRefused refused
                                        ? " (only in the ids of new fleets, but " + refused.why() + ")"
                                        : ""),
                        judge.divergence(control)));
    }

    private Assessment.Next playBeside(Attempt attempt) {
        JobAttempts controls = tally();
        return controls.again(controls.job().beside(attempt));
    }

    /** The controls that were played since the second crash on that VM. */
    private List<Attempt> afterTwoCrashes(JobAttempts tally, int vm) {
        List<Attempt> crashes = crashesOn(tally, vm);
        return tally().counted().stream()
                .filter(control ->
                        crashes.size() >= 2 && control.number() > crashes.get(1).number())
                .toList();
    }

    private static List<Attempt> crashesOn(JobAttempts tally, int vm) {
        return tally.crashes().stream().filter(crash -> crash.vm() == vm).toList();
    }

    private JobAttempts tally() {
        return counter.tally(
                judge.job(turn, Purpose.Standard.CONTROL, judge.ownBuild().orElseThrow()));
    }

    private static Attempt last(List<Attempt> attempts) {
        return attempts.getLast();
    }
}
