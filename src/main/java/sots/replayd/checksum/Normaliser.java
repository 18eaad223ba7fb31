package sots.replayd.checksum;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import sots.replayd.save.Frame;
import sots.replayd.save.Item;
import sots.replayd.save.Kind;
import sots.replayd.save.Leaf;
import sots.replayd.save.Save;

/** Applies a policy's mask and float rule to a save, so that hashing and diffing need not know about policies. */
final class Normaliser {
    private static final int QUIET_NAN = 0x7fc00000;
    private static final List<String> CHECKSUM_PLACE = List.of("Summary");
    private static final List<String> STATUS_PLACE = List.of("Sim", "Player");

    private final Policy policy;
    private final List<String> place = new ArrayList<>();
    private final Map<String, Integer> hits = new LinkedHashMap<>();

    Normaliser(Policy policy) {
        this.policy = policy;
    }

    Save apply(Save save) {
        boolean strict = policy.floats() == Policy.Floats.BITS && policy.mask() == Policy.Mask.NONE;
        return strict ? save : new Save(save.name(), apply(save.items()));
    }

    Map<String, Integer> maskHits() {
        return Collections.unmodifiableMap(hits);
    }

    private List<Item> apply(List<Item> items) {
        List<Item> result = new ArrayList<>(items.size());
        for (Item item : items) {
            if (item instanceof Frame frame) {
                place.add(frame.tag());
                result.add(new Frame(frame.tag(), apply(frame.children())));
                place.remove(place.size() - 1);
            } else {
                result.add(apply((Leaf) item));
            }
        }
        return result;
    }

    private Leaf apply(Leaf leaf) {
        if (policy.mask() == Policy.Mask.RESAVE && changesOnResave(leaf)) {
            hits.put(leaf.tag(), hits.getOrDefault(leaf.tag(), 0) + 1);
            return Leaf.ofInt(leaf.tag(), 0);
        }
        // A guessed float may be an int, and small negative ints have the bits of a NaN.
        return policy.floats() == Policy.Floats.CANONICAL && !leaf.guessed() ? canonical(leaf) : leaf;
    }

    private boolean changesOnResave(Leaf leaf) {
        return leaf.isFourBytes()
                && ((leaf.tag().equals("Checksum") && place.equals(CHECKSUM_PLACE))
                        || (leaf.tag().equals("Status") && place.equals(STATUS_PLACE)));
    }

    private static Leaf canonical(Leaf leaf) {
        if (leaf.kind() == Kind.BOOL && leaf.asInt() > 1) {
            return Leaf.ofBool(leaf.tag(), true);
        }
        if (leaf.kind() == Kind.F32 && Float.isNaN(leaf.asFloat())) {
            return leaf.withInt(QUIET_NAN);
        }
        return leaf.kind() == Kind.F32 && leaf.asFloat() == 0 ? leaf.withInt(0) : leaf;
    }
}
