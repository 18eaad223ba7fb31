package sots.replayd.sim.shim;

import java.util.List;

/**
 * A mistake in a simulated build, which shows on one turn when all of its hooks run the build's own code.
 *
 * @param path the int leaf to which it adds, or empty
 * @param neverEnds whether the turn goes on for ever, in a game that still draws
 * @param onlyPlayedOn whether it spares the first turn after a load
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
        boolean onlyPlayedOn,
        String err) {}
