package sots.replayd.checksum;

import java.util.List;
import sots.replayd.save.Save;

/** Two saves of one turn, compared without regard to which new fleet got which new id. */
public sealed interface Relabelling {
    static Relabelling of(Save preTurn, Save a, Save b, Policy policy) {
        return new Relabeller(a, b, policy).since(preTurn);
    }

    /**
     * The saves could be relabelled. The roots are equal exactly when the saves differ only by the permutation pi.
     *
     * @param pi takes a fleet's id in the first save to its id in the second; both trees have the first save's ids
     * @param notes what the comparison passes over, and why
     */
    record Applied(String pi, StateTree a, StateTree b, List<String> notes) implements Relabelling {}

    /**
     * One of the relabelling's checks (its guards) failed, so the saves can only be compared as they are.
     *
     * @param guard {@code G1} to {@code G5}
     * @param onlyDifference true if G5 found a moved id in an unknown field, and yet pi would explain every difference
     */
    record Refused(String guard, String reason, boolean onlyDifference) implements Relabelling {}
}
