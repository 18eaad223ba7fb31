package sots.replayd.plan;

import static java.util.Objects.requireNonNull;

import java.util.Optional;
import sots.replayd.attempt.Attempt;
import sots.replayd.chain.Chain;
import sots.replayd.store.Sha;

/** The verdict table for one turn of a verify. */
record TurnCheck(Chain chain, JobAttempts tally, AttemptCounter counter, SaveComparer comparer) {
    Optional<Assessment.Counted> match() {
        return tally.counted().stream()
                .findFirst()
                .filter(attempt ->
                        likeChain(attempt).alike() && HookCheck.faults(attempt).isEmpty())
                .map(attempt ->
                        new Assessment.Counted(attempt, likeChain(attempt).relabelling()));
    }

    /** For a turn that has not matched. */
    Assessment.Next next() {
        if (tally.counted().isEmpty()) {
            return afterFailures();
        }
        Attempt first = tally.counted().get(0);
        if (tally.counted().size() == 1) {
            return tally.again(tally.job().beside(first));
        }
        for (Attempt other : tally.counted()) {
            if (!comparer.compare(first, other).alike()) {
                Attempt odd = likeChain(first).alike() ? other : first;
                return Phrases.unstable(first, other, comparer, "", Divergence.of(odd, expected(), comparer));
            }
        }
        if (likeChain(first).alike()) {
            String fault = "the root matches, but " + HookCheck.firstFault(first);
            return HookCheck.faults(tally.counted().get(1)).isEmpty()
                    ? conclude(Verdict.UNSTABLE, fault + " once, and not when the turn was played again", first)
                    : conclude(Verdict.DIVERGED, fault, first);
        }
        if (likeChain(first) instanceof SaveComparer.RelabellingRefused refused) {
            return conclude(
                    Verdict.UNSTABLE, "only the ids of new fleets differ from the chain, but " + refused.why(), first);
        }
        return afterAgreeing(tally.counted().get(tally.counted().size() - 1));
    }

    private Assessment.Next afterAgreeing(Attempt latest) {
        if (chain.origin() == null) {
            return conclude(
                    Verdict.DIVERGED,
                    "two processes agree on another state; no control was run, as the chain has no build of its own",
                    latest);
        }
        if (testsChainsOwnBuild()) {
            return conclude(
                    Verdict.UNSTABLE,
                    "the chain does not reproduce here: its own build gives another state, twice",
                    latest);
        }
        return control()
                .towardsVouching(tally)
                .orElseGet(() -> conclude(
                        Verdict.DIVERGED,
                        "two processes agree on another state, and the chain's own build reproduces the turn",
                        latest));
    }

    private Assessment.Next afterFailures() {
        if (chain.origin() == null || testsChainsOwnBuild() || tally.crashes().isEmpty()) {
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
        return new Control(chain, tally.job().turn(), counter, comparer);
    }

    private boolean testsChainsOwnBuild() {
        return requireNonNull(chain.origin()).build().equals(tally.job().build());
    }

    private SaveComparer.Likeness likeChain(Attempt attempt) {
        return comparer.compare(
                attempt.job().input(), expected(), attempt.played().save());
    }

    private Conclusion conclude(Verdict verdict, String reason, Attempt attempt) {
        return Conclusion.of(
                verdict, "turn " + tally.job().turn() + ": " + reason, Divergence.of(attempt, expected(), comparer));
    }

    private Sha expected() {
        return chain.entry(tally.job().turn()).save();
    }
}
