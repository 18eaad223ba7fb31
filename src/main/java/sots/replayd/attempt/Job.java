package sots.replayd.attempt;

import org.jspecify.annotations.Nullable;
import sots.replayd.shim.Build;
import sots.replayd.store.Sha;

/**
 * An attempt that a plan asks for.
 *
 * @param turn the turn that End Turn is to write
 * @param preTurn what the game's own save from just before End Turn must equal, under the resave mask
 * @param vm the VM that should play it, or null for any
 */
public record Job(
        int turn,
        Purpose purpose,
        Build build,
        Sha input,
        Sha preTurn,
        Start start,
        @Nullable Integer vm) {
    public enum Start {
        /** Load the input, in the running game if it has the same build. */
        LOAD,
        /** Load the input in a new game process. */
        FRESH,
        /** Press End Turn again if the game is already at the input, and stay on the map afterwards. */
        CONTINUE
    }

    public Job starting(Start other) {
        return new Job(turn, purpose, build, input, preTurn, other, vm);
    }

    /** The same again, in a new process, on the VM that played {@code earlier}. */
    public Job beside(Attempt earlier) {
        return new Job(turn, purpose, build, input, preTurn, Start.FRESH, earlier.vm());
    }

    public boolean sameWorkAs(Job other) {
        return turn == other.turn && purpose.equals(other.purpose);
    }
}
