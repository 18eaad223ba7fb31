package sots.replayd.checksum;

import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;
import sots.replayd.save.Save;

/** What the save from before a turn holds at the paths of a diff. It is for one thread at a time. */
public final class InputValues {
    private final Node top;
    // The paths of a diff share their ancestors, so each node's children are indexed only once.
    private final IdentityHashMap<Node, Siblings> indexed = new IdentityHashMap<>();

    public InputValues(Save input) {
        this.top = new Node.Table("", Folding.of(input));
    }

    /**
     * The value as a diff prints it, or null if the input lacks the node. Nodes are paired as in a diff: by id whatever
     * their name, and an only child with the first of several.
     */
    public @Nullable String at(TreePath path) {
        Node node = top;
        for (TreePath.Segment segment : path.segments()) {
            List<Siblings.Child> namesakes = indexed.computeIfAbsent(node, parent -> new Siblings(parent.children()))
                    .withKey(segment.label().key());
            int ordinal = segment.ordinal().orElse(0);
            if (ordinal >= namesakes.size()) {
                return null;
            }
            node = namesakes.get(ordinal).node();
        }
        return ValueText.of(node);
    }
}
