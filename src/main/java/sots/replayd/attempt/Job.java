package sots.replayd.attempt;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import sots.replayd.shim.Build;
import sots.replayd.store.Sha;

/**
 * An attempt that a plan asks for.
 *
 * @param turn the turn that End Turn is to write
 * @param preTurn what the game's own save from just before End Turn must equal, under the resave mask
 * @param staysOnMap whether to stay on the map afterwards, so that the next turn can be played on
 * @param vm the VM that should play it, or null for any
 * @param chain null unless the run has several
 */
public record Job(
        int turn,
        Purpose purpose,
        Build build,
        Sha input,
        Sha preTurn,
        Start start,
        @JsonSetter(nulls = Nulls.AS_EMPTY) boolean staysOnMap,
        @Nullable Integer vm,
        @Nullable String chain) {
    public enum Start {
        /** Load the input, in the running game if it has the same build. */
        LOAD,
        /** Load the input in a new game process. */
        FRESH,
        /** Press End Turn again if the game is already at the input, and otherwise load it. */
        CONTINUE
    }

    /** The lab's own loop: load, press End Turn, and quit to the menu. */
    public static Job loading(int turn, Purpose purpose, Build build, Sha input, Sha preTurn) {
        return new Job(turn, purpose, build, input, preTurn, Start.LOAD, false, null, null);
    }

    public Job starting(Start other) {
        return new Job(turn, purpose, build, input, preTurn, other, staysOnMap, vm, chain);
    }

    public Job staying(boolean onMap) {
        return new Job(turn, purpose, build, input, preTurn, start, onMap, vm, chain);
    }

    public Job on(int runner) {
        return new Job(turn, purpose, build, input, preTurn, start, staysOnMap, runner, chain);
    }

    /** The same again, in a new process, on the VM that played {@code earlier}. */
    public Job beside(Attempt earlier) {
        return starting(Start.FRESH).staying(false).on(earlier.vm());
    }

    public boolean sameWorkAs(Job other) {
        return turn == other.turn && purpose.equals(other.purpose) && Objects.equals(chain, other.chain);
    }

    public Job of(String chainName) {
        return new Job(turn, purpose, build, input, preTurn, start, staysOnMap, vm, chainName);
    }

    /** Whether this is the job's turn, or one that many after it, in the same chain. */
    public boolean isAfter(Job other, int turns) {
        return turn == other.turn + turns && Objects.equals(chain, other.chain);
    }
}
