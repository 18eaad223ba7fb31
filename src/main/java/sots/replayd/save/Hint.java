package sots.replayd.save;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a layout says of one tag in one place: a leaf's kind, a frame's contents, or both. Letter case is ignored,
 * since the layout guesses at much of it. Hints are filled in while a reader is made, and never change after.
 */
final class Hint {
    static final Hint NONE = new Hint();

    private final Map<String, Hint> children = new HashMap<>();
    private @Nullable Kind kind;
    private boolean conflicting;
    private boolean frame;

    static String key(String tag) {
        return tag.toLowerCase(Locale.ROOT);
    }

    /** Null also where the tag has several kinds in this place. */
    @Nullable
    Kind kind() {
        return conflicting ? null : kind;
    }

    boolean isFrame() {
        return frame;
    }

    Hint child(String key, Hint otherwise) {
        return children.getOrDefault(key, otherwise);
    }

    void addLeaf(String tag, Kind leafKind) {
        slot(key(tag)).addKind(leafKind);
    }

    Hint addFrame(String tag) {
        Hint child = slot(key(tag));
        child.frame = true;
        return child;
    }

    /** Lets {@code corrections} win wherever it names a tag. */
    void correct(Hint corrections) {
        if (corrections.kind != null) {
            kind = corrections.kind;
            conflicting = corrections.conflicting;
        }
        frame |= corrections.frame;
        for (Map.Entry<String, Hint> entry : corrections.children.entrySet()) {
            slot(entry.getKey()).correct(entry.getValue());
        }
    }

    /** The hints for a tag that turns up where the layout does not expect it: what all its other places agree on. */
    Hint anywhere() {
        Hint all = new Hint();
        collectInto(all);
        all.children.remove(".");
        return all;
    }

    private void collectInto(Hint all) {
        for (Map.Entry<String, Hint> entry : children.entrySet()) {
            all.slot(entry.getKey()).merge(entry.getValue());
            entry.getValue().collectInto(all);
        }
    }

    private void merge(Hint other) {
        if (other.kind != null) {
            addKind(other.kind);
        }
        conflicting |= other.conflicting;
        frame |= other.frame;
        for (Map.Entry<String, Hint> entry : other.children.entrySet()) {
            slot(entry.getKey()).merge(entry.getValue());
        }
    }

    private void addKind(Kind another) {
        conflicting |= kind != null && kind != another;
        kind = another;
    }

    private Hint slot(String key) {
        Hint child = children.get(key);
        if (child == null) {
            child = new Hint();
            children.put(key, child);
        }
        return child;
    }
}
