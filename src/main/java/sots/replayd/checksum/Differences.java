package sots.replayd.checksum;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import sots.replayd.checksum.Difference.Change;
import sots.replayd.save.Kind;
import sots.replayd.save.Leaf;

/** Makes each kind of {@link Difference}, with its summary line. */
final class Differences {
    private Differences() {}

    static Difference onlyInA(TreePath path, Node node) {
        return new Difference(path, ValueText.of(node), null, Change.ONLY_IN_A, null, "only-in-A");
    }

    static Difference onlyInB(TreePath path, Node node) {
        return new Difference(path, null, ValueText.of(node), Change.ONLY_IN_B, null, "only-in-B");
    }

    static Difference order(TreePath path, String firstInA, String firstInB) {
        String summary = "order changed: " + firstInA + " before " + firstInB + " -> after it";
        return new Difference(path, firstInA, firstInB, Change.ORDER, null, summary);
    }

    static Difference value(TreePath path, String a, String b) {
        return new Difference(path, a, b, Change.VALUE, null, a + " -> " + b);
    }

    static Difference leaf(TreePath path, Leaf a, Leaf b) {
        String shownA = ValueText.of(a);
        String shownB = ValueText.of(b);
        if (ValueText.isPassword(a)) {
            return value(path, shownA, shownB);
        }
        if (a.kind() == Kind.F32 && b.kind() == Kind.F32) {
            Long ulps = ulps(a, b);
            String summary = shownA + " -> " + shownB + (ulps == null ? "" : "  [" + ulps + " ulp]");
            return new Difference(path, shownA, shownB, Change.FLOAT, ulps, summary);
        }
        return shownA.equals(shownB)
                ? value(path, shownA + " as " + a.kind(), shownB + " as " + b.kind())
                : value(path, shownA, shownB);
    }

    static Difference ids(TreePath path, List<Integer> a, List<Integer> b) {
        List<Integer> removed = without(a, b);
        List<Integer> added = without(b, a);
        boolean reordered = removed.isEmpty() && added.isEmpty();
        String summary = (reordered ? "order changed" : "removed " + removed + ", added " + added) + "  (" + a.size()
                + " -> " + b.size() + " entries)";
        return new Difference(path, a.toString(), b.toString(), reordered ? Change.ORDER : Change.IDS, null, summary);
    }

    private static List<Integer> without(List<Integer> ids, List<Integer> others) {
        Map<Integer, Integer> unmatched = new HashMap<>();
        for (Integer id : others) {
            unmatched.merge(id, 1, Integer::sum);
        }
        List<Integer> left = new ArrayList<>();
        for (Integer id : ids) {
            if (unmatched.merge(id, -1, Integer::sum) < 0) {
                left.add(id);
            }
        }
        return left;
    }

    private static @Nullable Long ulps(Leaf a, Leaf b) {
        if (Float.isNaN(a.asFloat()) || Float.isNaN(b.asFloat())) {
            return null;
        }
        return Math.abs(stepsFromZero(a.asInt()) - stepsFromZero(b.asInt()));
    }

    private static long stepsFromZero(int bits) {
        return bits < 0 ? -(bits & Integer.MAX_VALUE) : bits;
    }
}
