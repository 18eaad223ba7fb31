package sots.replayd.plan;

import java.util.List;
import sots.replayd.attempt.Attempt;

/** The verdict of a verify in which every turn has passed. It says what was tested, and what was allowed for. */
final class VerifyVerdict {
    private VerifyVerdict() {}

    static Conclusion of(VerifyPlan plan, List<Assessment.Counted> matched, History history) {
        ChainJudge judge = plan.judge();
        if (matched.isEmpty()) {
            return Conclusion.of(Verdict.INCOMPLETE, "no turn calls a hook under test, so nothing was played");
        }
        List<SaveComparer.Likeness> likenesses =
                matched.stream().map(turn -> judge.likeness(turn.attempt())).toList();
        String range = plan.firstTurn() + ".." + plan.lastTurn();
        String which = matched.size() < plan.lastTurn() - plan.firstTurn() + 1
                ? "only those of " + range + " that call a hook under test"
                : plan.isOfWholeChain() ? range : "only " + range;
        return Conclusion.of(
                of(likenesses),
                matched.size() + " of " + judge.chain().turnCount() + " turns (" + which + ")" + allowances(likenesses)
                        + "; " + (judge.isOwn(plan.build()) ? "the chain's own build; " : "")
                        + how(plan, matched, history));
    }

    static String how(VerifyPlan plan, List<Assessment.Counted> matched, History history) {
        if (plan.judge().ofAnEngine()) {
            long crashes = history.attempts().stream().filter(Attempt::crashed).count();
            return "played by the engine, and compared under the resave mask"
                    + (crashes == 0
                            ? ""
                            : "; but it crashed once in " + crashes + " turn(s), and passed when run again");
        }
        long loaded =
                matched.stream().filter(turn -> !turn.attempt().playedOn()).count();
        return plan.hooks().inWords(matched) + "; " + loaded + " loaded, " + (matched.size() - loaded) + " played on";
    }

    static Verdict of(List<SaveComparer.Likeness> passed) {
        return passed.stream().anyMatch(SaveComparer.AcceptedByRules.class::isInstance)
                ? Verdict.ACCEPTED
                : Verdict.MATCH;
    }

    static String allowances(List<SaveComparer.Likeness> passed) {
        long relabelled = passed.stream()
                .filter(SaveComparer.Relabelled.class::isInstance)
                .count();
        long accepted = passed.stream()
                .filter(SaveComparer.AcceptedByRules.class::isInstance)
                .count();
        return (relabelled == 0 ? "" : ", " + relabelled + " of them modulo pi")
                + (accepted == 0 ? "" : ", " + accepted + " of them with accepted differences");
    }
}
