package sots.replayd.plan;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import sots.replayd.attempt.Attempt;
import sots.replayd.checksum.Difference;
import sots.replayd.checksum.Digest;
import sots.replayd.checksum.TreePath;
import sots.replayd.store.Sha;

/** Compares two saves that were played from one input. The answers depend on the saves' contents alone. */
public interface SaveComparer {
    sealed interface Likeness {
        default boolean alike() {
            return this instanceof Same || this instanceof Relabelled || this instanceof AcceptedByRules;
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

    /** Every difference from the chain is one that the user's rules accept. */
    record AcceptedByRules() implements Likeness {}

    record Different() implements Likeness {}

    /** @param inputs what the input has at the differences' paths, where it has anything */
    record Changes(List<String> subsystems, List<Difference> differences, Map<TreePath, String> inputs) {
        static final Changes NONE = new Changes(List.of(), List.of(), Map.of());

        public List<Divergence.LeafChange> leaves() {
            return differences.stream()
                    .map(difference -> Divergence.LeafChange.of(difference, inputs.get(difference.path())))
                    .toList();
        }

        Changes only(List<Difference> some) {
            if (some.size() == differences.size()) {
                return this;
            }
            List<String> paths = some.stream()
                    .map(difference -> difference.path().toString())
                    .toList();
            return new Changes(
                    subsystems.stream()
                            .filter(name ->
                                    name.endsWith("(other)") || paths.stream().anyMatch(path -> path.startsWith(name)))
                            .toList(),
                    some,
                    inputs);
        }
    }

    /** The same as {@link #compare(Sha, Sha, Sha)}, but a {@code b} that is the same need not be read. */
    default Likeness compare(Sha input, Sha a, Sha b, Digest rootOfB) {
        return compare(input, a, b);
    }

    Likeness compare(Sha input, Sha a, Sha b);

    /** Leaves out what only the order of new fleets has changed, where that order is allowed to differ. */
    Changes changes(Sha input, Sha a, Sha b);

    default Likeness compare(Attempt a, Attempt b) {
        return compare(a.job().input(), a.played().save(), b.played().save());
    }
}
