package sots.replayd.plan;

import java.util.List;
import org.jspecify.annotations.Nullable;
import sots.replayd.chain.Chain;
import sots.replayd.checksum.AcceptAudit;

/**
 * The verdict on saves that were played elsewhere. There is no game to play them again, so the first that differs decides.
 *
 * @param passed how each save was like the chain's, up to the one that was not
 * @param turnsTotal how many saves a whole set has: the seed is one of them only if it was given
 */
public record GivenSaves(
        Verdict verdict,
        String reason,
        List<SaveComparer.Likeness> passed,
        int turnsTotal,
        @Nullable AcceptAudit accepted) {
    /**
     * @param given in the order of their turns
     * @param hasSaves false for a chain whose saves are not beside it, so that only roots can be compared
     */
    public static GivenSaves judge(ChainJudge judge, List<Chain.Entry> given, boolean hasSaves) {
        Chain chain = judge.chain();
        List<ChainJudge.PlayedSave> played =
                given.stream().map(save -> played(chain, save)).toList();
        List<SaveComparer.Likeness> passed = played.parallelStream()
                .map(save -> hasSaves || chain.entry(save.turn()).root().equals(save.root())
                        ? judge.likeness(save)
                        : new SaveComparer.Different())
                .takeWhile(SaveComparer.Likeness::alike)
                .toList();
        int total =
                chain.turns().size() - (given.getFirst().turn() == chain.first().turn() ? 0 : 1);
        AcceptAudit audit =
                judge.audit(played.stream().limit(passed.size() + 1L).toList());
        if (passed.size() < given.size()) {
            ChainJudge.PlayedSave wrong = played.get(passed.size());
            return new GivenSaves(
                    Verdict.DIVERGED,
                    "turn " + wrong.turn()
                            + (hasSaves
                                    ? ": "
                                            + Phrases.differences(
                                                    judge.unaccepted(wrong).leaves())
                                    : ""),
                    passed,
                    total,
                    audit);
        }
        String share = passed.size() + " of " + total + " turns";
        // Saves that leave turns out have not shown that the chain holds.
        return passed.size() < total
                ? new GivenSaves(
                        Verdict.INCOMPLETE,
                        share + " were given, and those match" + VerifyVerdict.allowances(passed),
                        passed,
                        total,
                        audit)
                : new GivenSaves(
                        VerifyVerdict.of(passed), share + VerifyVerdict.allowances(passed), passed, total, audit);
    }

    /** The chain's save before it is taken for its input. */
    public static ChainJudge.PlayedSave played(Chain chain, Chain.Entry save) {
        Chain.Entry before = chain.turns().stream()
                .filter(entry -> entry.turn() < save.turn())
                .reduce((earlier, later) -> later)
                .orElse(chain.first());
        return new ChainJudge.PlayedSave(save.turn(), before.save(), save.save(), save.root());
    }
}
