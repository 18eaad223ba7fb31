package sots.replayd.sim.shim;

import java.util.List;
import sots.replayd.checksum.Edits;
import sots.replayd.save.Save;

/**
 * A mistake in a simulated build, which shows on one turn when all of its hooks run the build's own code.
 *
 * @param path the int leaf to which it adds, or empty
 * @param neverEnds whether the turn goes on for ever, in a game that still draws
 * @param playedOnFor how many turns must have been played since the last load
 * @param onLoad whether it fires while the save before its turn loads, and not in the turn
 * @param undeclared whether its write is outside every region, so that no record shows it
 * @param err the error that it logs, or empty
 */
public record Bug(
        List<String> hooks,
        int turn,
        String path,
        int add,
        boolean crash,
        boolean crashAfterSave,
        boolean hang,
        boolean neverEnds,
        int playedOnFor,
        boolean onLoad,
        boolean undeclared,
        String err) {

    /** Refuses a save that lacks the path. */
    public Save applyTo(Save save) {
        return path.isEmpty() ? save : Edits.leaf(save, path, leaf -> leaf.withInt(leaf.asInt() + add));
    }
}
