package sots.replayd.checksum;

import java.util.List;
import sots.replayd.save.Save;

/** Two saves of one turn, compared without regard to which new fleet got which new id. */
public sealed interface Relabelling {
    static Relabelling of(Save preTurn, Save a, Save b, Policy policy) {
        return new Relabeller(a, b, policy).since(preTurn);
    }

    /**
     * The guards passed. The roots are equal exactly when the saves are identical modulo pi.
     *
     * @param pi takes a fleet's id in the first save to its id in the second; both trees have the first save's ids
     * @param notes what the comparison passes over, and why
     */
    record Applied(String pi, StateTree a, StateTree b, List<String> notes) implements Relabelling {}

    /**
     * A guard failed, so only the plain comparison holds.
     *
     * @param guard {@code G1} to {@code G5}
     * @param onlyDifference the guard is G5, and pi would explain every difference, those at its sites too
     */
    record Refused(String guard, String reason, boolean onlyDifference) implements Relabelling {}
}
