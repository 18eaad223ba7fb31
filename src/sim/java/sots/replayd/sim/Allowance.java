package sots.replayd.sim;

import java.util.HashMap;
import java.util.Map;

/**
 * Lets random faults strike one turn twice at most, over all VMs: a third strike would look like a fault of the build.
 * A turn's count is forgotten only when it is left behind, that is, when it has been played through since its last
 * strike, no VM is still at it, and two other turns for each VM have followed. Replaying it forgets nothing.
 */
final class Allowance {
    private static final int STRIKES = 2;

    private static final class Count {
        int strikes;
        boolean played;
        int turnsSince;
    }

    private final int vms;
    private final Map<Integer, Count> byTurn = new HashMap<>();
    private final Map<Integer, Integer> turnOfVm = new HashMap<>();

    Allowance(int vms) {
        this.vms = vms;
    }

    synchronized boolean take(int turn) {
        Count count = byTurn.computeIfAbsent(turn, _ -> new Count());
        if (count.strikes == STRIKES) {
            return false;
        }
        count.strikes++;
        count.played = false;
        return true;
    }

    synchronized void played(int vm, int turn) {
        turnOfVm.put(vm, turn);
        byTurn.forEach((struck, count) -> {
            count.played |= struck == turn;
            count.turnsSince = count.played && !turnOfVm.containsValue(struck) ? count.turnsSince + 1 : 0;
        });
        byTurn.values().removeIf(count -> count.turnsSince >= 2 * vms);
    }
}
