package sots.replayd.plan;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a recording compares with an older chain from the same seed.
 *
 * @param sameThrough the last turn that is the same in both
 * @param partsAt the first that is not; null while there is none. Later turns follow from it, and are not compared
 */
public record ChainComparison(
        String chain,
        int sameThrough,
        @Nullable Integer partsAt,
        List<String> subsystems,
        List<Divergence.LeafChange> differences) {}
