package sots.replayd.checksum;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import sots.replayd.save.Frame;
import sots.replayd.save.Item;
import sots.replayd.save.Kind;
import sots.replayd.save.Leaf;
import sots.replayd.save.Save;

/** Counts the floats of saves by class, to show whether the choice of float policy matters for them. */
public final class Census {
    private static final Policy CANONICAL = new Policy(Policy.Floats.CANONICAL, Policy.Mask.NONE);

    private final Map<String, Long> classes = new LinkedHashMap<>();
    private long canonicalWouldChange;

    private enum FloatClass {
        ORDINARY("ordinary"),
        POSITIVE_ZERO("positive zero"),
        INTEGER("exact integer"),
        LARGEST("FLT_MAX (0x7f7fffff)"),
        NEGATIVE_ZERO("negative zero"),
        NAN("NaN"),
        INFINITY("infinity"),
        SUBNORMAL("subnormal");

        private final String label;

        FloatClass(String label) {
            this.label = label;
        }
    }

    private Census() {
        for (FloatClass each : FloatClass.values()) {
            classes.put(each.label, 0L);
        }
    }

    public static Census of(Save save) {
        Census census = new Census();
        census.count(save.items(), new Normaliser(CANONICAL).apply(save).items());
        return census;
    }

    public Census plus(Census other) {
        Census sum = new Census();
        for (Census part : List.of(this, other)) {
            part.classes.forEach((label, count) -> sum.classes.merge(label, count, Long::sum));
            sum.canonicalWouldChange += part.canonicalWouldChange;
        }
        return sum;
    }

    /** Every class, the empty ones too, always in one order. */
    public Map<String, Long> classes() {
        return Collections.unmodifiableMap(classes);
    }

    public long floats() {
        return classes.values().stream().mapToLong(Long::longValue).sum();
    }

    /** How many leaves the canonical policy rewrites. A bool above 1 is one of them. */
    public long canonicalWouldChange() {
        return canonicalWouldChange;
    }

    private void count(List<Item> items, List<Item> canonical) {
        for (int i = 0; i < items.size(); i++) {
            if (items.get(i) instanceof Frame frame) {
                count(frame.children(), ((Frame) canonical.get(i)).children());
            } else if (items.get(i) instanceof Leaf leaf) {
                canonicalWouldChange += leaf.equals(canonical.get(i)) ? 0 : 1;
                if (leaf.kind() == Kind.F32) {
                    classes.merge(classOf(leaf.asFloat()).label, 1L, Long::sum);
                }
            }
        }
    }

    private static FloatClass classOf(float value) {
        if (!Float.isFinite(value)) {
            return Float.isNaN(value) ? FloatClass.NAN : FloatClass.INFINITY;
        }
        if (value == 0) {
            return Float.floatToRawIntBits(value) == 0 ? FloatClass.POSITIVE_ZERO : FloatClass.NEGATIVE_ZERO;
        }
        if (Math.abs(value) < Float.MIN_NORMAL) {
            return FloatClass.SUBNORMAL;
        }
        if (value == Float.MAX_VALUE) {
            return FloatClass.LARGEST;
        }
        return value == Math.rint(value) ? FloatClass.INTEGER : FloatClass.ORDINARY;
    }
}
