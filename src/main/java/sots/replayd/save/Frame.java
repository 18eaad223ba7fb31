package sots.replayd.save;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Items between a begin marker and an end marker. */
public record Frame(String tag, List<Item> children) implements Item {
    public Frame {
        Wire.checkedTag(tag);
        children = List.copyOf(children);
    }

    // A diff spends most of its time here, and List.equals walks two iterators.
    @Override
    public boolean equals(@Nullable Object other) {
        if (!(other instanceof Frame frame) || !tag.equals(frame.tag) || children.size() != frame.children.size()) {
            return false;
        }
        for (int i = 0; i < children.size(); i++) {
            if (!children.get(i).equals(frame.children.get(i))) {
                return false;
            }
        }
        return true;
    }

    @Override
    public int hashCode() {
        return 31 * tag.hashCode() + children.hashCode();
    }
}
