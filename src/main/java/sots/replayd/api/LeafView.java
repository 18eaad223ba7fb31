package sots.replayd.api;

import java.util.List;
import org.jspecify.annotations.Nullable;
import sots.replayd.plan.Divergence;
import sots.replayd.plan.Phrases;

/** One place where two saves differ. {@link Divergence.LeafChange} explains the components. */
public record LeafView(
        String path,
        @Nullable String input,
        @Nullable String a,
        @Nullable String b,
        @Nullable Long ulps,
        String line) {
    public static List<LeafView> of(List<Divergence.LeafChange> leaves) {
        return leaves.stream()
                .map(leaf -> new LeafView(leaf.path(), leaf.input(), leaf.a(), leaf.b(), leaf.ulps(), leaf.line()))
                .toList();
    }

    public String lineWithInput() {
        return line + Phrases.input(input, a, b);
    }
}
