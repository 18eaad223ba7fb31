package sots.replayd.plan;

import java.util.List;
import org.jspecify.annotations.Nullable;
import sots.replayd.attempt.Attempt;
import sots.replayd.store.Sha;

/** Compares two saves that were played from one input. The answers depend on the saves' contents alone. */
public interface SaveComparer {
    sealed interface Likeness {
        default boolean alike() {
            return this instanceof Same || this instanceof Relabelled;
        }

        default @Nullable String relabelling() {
            return this instanceof Relabelled relabelled ? relabelled.pi() : null;
        }
    }

    record Same() implements Likeness {}

    /** The same but for which new fleet got which id. */
    record Relabelled(String pi) implements Likeness {}

    /** Nothing differs but what a relabelling would explain, and that relabelling is not allowed. */
    record RelabellingRefused(String why) implements Likeness {}

    record Different() implements Likeness {}

    record Changes(List<String> subsystems, List<Divergence.LeafChange> leaves) {}

    Likeness compare(Sha input, Sha a, Sha b);

    /** Leaves out what only the order of new fleets has changed, where that order is allowed to differ. */
    Changes changes(Sha input, Sha a, Sha b);

    Changes strictChanges(Sha a, Sha b);

    default Likeness compare(Attempt a, Attempt b) {
        return compare(a.job().input(), a.played().save(), b.played().save());
    }
}
