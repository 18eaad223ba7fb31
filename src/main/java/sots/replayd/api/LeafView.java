package sots.replayd.api;

import java.util.List;
import org.jspecify.annotations.Nullable;
import sots.replayd.plan.Divergence;

/** One place where two saves differ. {@code a} is the expected value and {@code b} the actual one; null where that side has no such node. */
public record LeafView(
        String path,
        @Nullable String a,
        @Nullable String b,
        @Nullable Long ulps,
        String line) {
    public static List<LeafView> of(List<Divergence.LeafChange> leaves) {
        return leaves.stream()
                .map(leaf -> new LeafView(leaf.path(), leaf.a(), leaf.b(), leaf.ulps(), leaf.line()))
                .toList();
    }
}
