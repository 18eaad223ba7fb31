package sots.replayd.sim;

import sots.replayd.save.Save;
import sots.replayd.sim.rules.Rules;

/**
 * The ways in which a turn depends on how the game came by its state, under any build. Each is the first turn that it
 * affects, or 0 for never.
 */
public record LoadEffects(int playedOnDiffersAt, int secondLoadDiffersAt) {
    static final LoadEffects NONE = new LoadEffects(0, 0);

    /** The result of a turn, in a process that has made that many loads and has played that many turns since the last. */
    Save applyTo(Save result, int loads, int turnsSinceLoad) {
        // The amounts differ, so that a game with both effects has three results.
        if (turnsSinceLoad > 0) {
            return reached(playedOnDiffersAt, result) ? Rules.spend(result, 7) : result;
        }
        return loads > 1 && reached(secondLoadDiffersAt, result) ? Rules.spend(result, 11) : result;
    }

    private static boolean reached(int firstTurn, Save result) {
        return firstTurn > 0 && result.turn() >= firstTurn;
    }
}
