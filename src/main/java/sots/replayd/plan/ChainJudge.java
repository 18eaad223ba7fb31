package sots.replayd.plan;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Optional;
import sots.replayd.attempt.Attempt;
import sots.replayd.attempt.Job;
import sots.replayd.attempt.Purpose;
import sots.replayd.chain.Chain;
import sots.replayd.checksum.Digest;
import sots.replayd.shim.Build;
import sots.replayd.store.Sha;

/** Says whether a turn came out as the chain has it. Every comparison with a chain goes through here. */
public record ChainJudge(Chain chain, SaveComparer comparer) {
    /** The job that plays one turn of the chain from its recorded input. */
    Job job(int turn, Purpose purpose, Build build) {
        Sha input = chain.entry(turn - 1).save();
        Sha preTurn = requireNonNullElse(chain.entry(turn).preTurnSave(), input);
        return Job.loading(turn, purpose, build, input, preTurn);
    }

    /** For an attempt that has written a save. */
    SaveComparer.Likeness likeness(Attempt attempt) {
        int turn = attempt.job().turn();
        return hasRoot(turn, attempt.played().root())
                ? new SaveComparer.Same()
                : comparer.compare(
                        attempt.job().input(),
                        chain.entry(turn).save(),
                        attempt.played().save());
    }

    boolean matches(Attempt attempt) {
        return attempt.outcome() instanceof Attempt.Played && likeness(attempt).alike();
    }

    /** Whether the state matches, and no hook has logged a fault. */
    boolean passes(Attempt attempt) {
        return matches(attempt) && HookCheck.faults(attempt).isEmpty();
    }

    Divergence divergence(Attempt attempt) {
        return Divergence.of(attempt, chain.entry(attempt.job().turn()).save(), comparer);
    }

    /** @param matched how many saves matched, before the one that differs if there is one */
    public record OfGivenSaves(Verdict verdict, String reason, int matched) {}

    /** Judges saves that were played elsewhere, in the order of their turns. With no game to play again, only equal roots match. */
    public OfGivenSaves judgeGiven(List<Chain.Entry> given) {
        int matched = (int) given.stream()
                .takeWhile(save -> hasRoot(save.turn(), save.root()))
                .count();
        if (matched < given.size()) {
            return new OfGivenSaves(
                    Verdict.DIVERGED, "turn " + given.get(matched).turn(), matched);
        }
        String share = matched + " of " + chain.turns().size() + " turns";
        // Saves that leave turns out have not shown that the chain holds.
        return matched < chain.turns().size()
                ? new OfGivenSaves(Verdict.INCOMPLETE, share + " were given, and those match", matched)
                : new OfGivenSaves(Verdict.MATCH, share, matched);
    }

    /** Empty for a chain that was made from loose saves. */
    Optional<Build> ownBuild() {
        return Optional.ofNullable(chain.origin()).map(Chain.Origin::build);
    }

    boolean isOwn(Build build) {
        return ownBuild().filter(build::equals).isPresent();
    }

    /** In words, the settings that may change how the game plays and that are not as the chain's. */
    Optional<String> settingsUnlike(Build build) {
        return ownBuild().flatMap(own -> build.config().differenceFrom(own.config()));
    }

    private boolean hasRoot(int turn, Digest root) {
        return chain.entry(turn).root().equals(root);
    }
}
