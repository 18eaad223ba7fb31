package sots.replayd.plan;

import java.util.Optional;
import sots.replayd.attempt.Attempt;

/** The verdict table for one turn of a verify. */
record TurnCheck(ChainJudge judge, JobAttempts tally, AttemptCounter counter) {
    Optional<Assessment.Counted> match() {
        return tally.counted().stream().findFirst().filter(judge::passes).map(judge::counted);
    }

    /** For a turn that has not matched. */
    Assessment.Next next() {
        if (tally.counted().isEmpty()) {
            return afterFailures();
        }
        Attempt first = tally.counted().getFirst();
        if (tally.counted().size() == 1) {
            return tally.again(tally.job().beside(first));
        }
        for (Attempt other : tally.counted()) {
            if (!judge.comparer().compare(first, other).alike()) {
                Attempt odd = judge.likeness(first).alike() ? other : first;
                return Phrases.unstable(first, other, judge.comparer(), "", judge.divergence(odd));
            }
        }
        if (judge.likeness(first).alike()) {
            String fault = "the root matches, but " + HookCheck.firstFault(first);
            return HookCheck.faults(tally.counted().get(1)).isEmpty()
                    ? conclude(Verdict.UNSTABLE, fault + " once, and not when the turn was played again", first)
                    : conclude(Verdict.DIVERGED, fault, first);
        }
        if (judge.likeness(first) instanceof SaveComparer.RelabellingRefused refused) {
            return conclude(
                    Verdict.UNSTABLE, "only the ids of new fleets differ from the chain, but " + refused.why(), first);
        }
        return afterAgreeing(tally.counted().getLast());
    }

    private Assessment.Next afterAgreeing(Attempt latest) {
        String what = Phrases.differences(judge.divergence(latest).differences());
        if (judge.ownBuild().isEmpty()) {
            return conclude(
                    Verdict.DIVERGED,
                    what + (judge.ofAnEngine() ? "" : "; no control was run, as the chain has no build of its own"),
                    latest);
        }
        if (judge.isOwn(tally.job().build())) {
            return conclude(
                    Verdict.UNSTABLE,
                    "the chain does not reproduce here: its own build gives another state, twice",
                    latest);
        }
        return control().towardsVouching(tally).orElseGet(() -> conclude(Verdict.DIVERGED, what, latest));
    }

    private Assessment.Next afterFailures() {
        if (judge.ofAnEngine() && tally.crashes().size() >= 2) {
            return conclude(
                    Verdict.CRASHED,
                    Phrases.failure(tally.crashes().get(1)),
                    tally.crashes().get(1));
        }
        if (judge.ownBuild().isEmpty()
                || judge.isOwn(tally.job().build())
                || tally.crashes().isEmpty()) {
            return tally.again();
        }
        Optional<Attempt> crash = control().provenCrash(tally);
        if (crash.isEmpty()) {
            return control().towardsProof(tally);
        }
        String what = crash.get().failed().cause() == Attempt.Cause.HUNG ? "hung" : "died";
        return conclude(
                Verdict.CRASHED,
                "the game " + what + " again after the chain's own build had played the turn. "
                        + Phrases.failure(crash.get()),
                crash.get());
    }

    private Control control() {
        return new Control(judge, tally.job().turn(), counter);
    }

    private Conclusion conclude(Verdict verdict, String reason, Attempt attempt) {
        return Conclusion.of(verdict, "turn " + tally.job().turn() + ": " + reason, judge.divergence(attempt));
    }
}
