package sots.replayd.shim;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One place in a hook's records, such as {@code side.fleet.Pos[1]}, and whether its values are evidence. */
final class CallField {
    private static final int MOST_FIELDS = 100_000;
    private static final int LONGEST_NAME = 60;

    /** All the fields of one search. It counts them, to bound their memory. */
    static final class Tree {
        private int size;

        CallField root(String name) {
            return new CallField(this, null, name, new byte[0]);
        }
    }

    private final Tree tree;
    private final @Nullable CallField parent;
    private final String step;
    private final byte[] key;
    private final int id;
    private @Nullable Map<String, CallField> children;

    /** The children in the order in which they first came. Records repeat it, which saves decoding their keys. */
    private List<CallField> usual = List.of();

    private boolean inBuild;
    private boolean inControl;

    /** The load and the turn of the build, then those of its second process. */
    private final @Nullable ValueSample[] samples = new ValueSample[4];

    private @Nullable Boolean evidence;

    private CallField(Tree tree, @Nullable CallField parent, String step, byte[] key) {
        this.tree = tree;
        this.parent = parent;
        this.step = step;
        this.key = key;
        this.id = ++tree.size;
    }

    /** The field that a key names, which is the given member of its object. */
    CallField member(int position, JsonTokens tokens, int keyToken) {
        if (position < usual.size() && tokens.is(keyToken, usual.get(position).key)) {
            return usual.get(position);
        }
        String name = tokens.unquoted(keyToken);
        if (name.length() > LONGEST_NAME) {
            name = name.substring(0, LONGEST_NAME) + "...";
        }
        return remember(position, child("." + name, JsonTokens.quoted(name)));
    }

    CallField element(int index) {
        if (index < usual.size() && usual.get(index).key.length == 0) {
            return usual.get(index);
        }
        return remember(index, child("[" + index + "]", new byte[0]));
    }

    CallField length() {
        return child(".length", new byte[0]);
    }

    /** Once the tree is full, a new field counts as part of its parent, so that its value is still compared. */
    private CallField child(String childStep, byte[] childKey) {
        CallField known = children == null ? null : children.get(childStep);
        if (known != null || tree.size >= MOST_FIELDS) {
            return known == null ? this : known;
        }
        if (children == null) {
            children = new HashMap<>(4);
            usual = new ArrayList<>(2);
        }
        CallField child = new CallField(tree, this, childStep, childKey);
        children.put(childStep, child);
        return child;
    }

    private CallField remember(int position, CallField child) {
        if (child.id != id && position == usual.size()) {
            usual.add(child);
        }
        return child;
    }

    /** A hash of this field having a value. The sum of these stands for a whole record, whatever its keys' order. */
    long hash(long value) {
        long mixed = (value + id * 0xd1b54a32d192ed03L) * 0x9e3779b97f4a7c15L;
        mixed = (mixed ^ (mixed >>> 32)) * 0xd1b54a32d192ed03L;
        return mixed ^ (mixed >>> 29);
    }

    void seenInBuild() {
        inBuild = true;
    }

    void seenInControl() {
        inControl = true;
    }

    void sample(boolean secondProcess, boolean inTurn, long value) {
        int slot = (secondProcess ? 2 : 0) + (inTurn ? 1 : 0);
        ValueSample sample = samples[slot];
        if (sample == null) {
            sample = new ValueSample();
            samples[slot] = sample;
        }
        sample.add(hash(value));
    }

    /** Whether both builds declare it, and two processes of one build agree on it. Ask once all traces are seen. */
    boolean isEvidence() {
        if (evidence == null) {
            evidence = inBuild && inControl && !differ(samples[0], samples[2]) && !differ(samples[1], samples[3]);
        }
        return evidence;
    }

    private static boolean differ(@Nullable ValueSample one, @Nullable ValueSample other) {
        return one != null && other != null && one.differsFrom(other);
    }

    String path() {
        return parent == null ? step : parent.path() + step;
    }
}
