package sots.replayd.checksum;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import sots.replayd.save.Frame;
import sots.replayd.save.Item;
import sots.replayd.save.Kind;
import sots.replayd.save.Leaf;

/** Decides what each node is called in a path. The diff, the dump and the lookup all take their labels from here. */
final class Labels {
    private static final Map<String, String> NAME_FIELDS =
            Map.of("Player", "PlryName", "Sys", "Name", "Flt", "FtName", "Des", "DName");
    private static final List<String> KEY_FIELDS = List.of("EvTurn", "ordID");
    // A name is repeated in every path below it, so an endless one would make a report quadratic.
    private static final int LONGEST_NAME = 120;

    private Labels() {}

    static TreePath.Label of(Node node) {
        return node instanceof Node.Member member
                ? new TreePath.ObjectLabel(member.name(), member.id().asInt(), displayName(member.frame()))
                : withoutDisplayName(node);
    }

    /** The same as {@code of(node).key()}, but it does not search an object for its name. */
    static String keyOf(Node node) {
        // Most nodes are leaves, whose key needs no label to be made.
        return node instanceof Node.Value
                ? node.name()
                : withoutDisplayName(node).key();
    }

    static TreePath.Label withoutDisplayName(Node node) {
        if (node instanceof Node.Member member) {
            return new TreePath.ObjectLabel(member.name(), member.id().asInt(), null);
        }
        if (node instanceof Node.Block block && block.name().equals(".")) {
            for (Item item : block.frame().children()) {
                if (item instanceof Leaf leaf && leaf.isFourBytes() && KEY_FIELDS.contains(leaf.tag())) {
                    return new TreePath.FieldLabel(leaf.tag(), leaf.asInt());
                }
            }
        }
        return new TreePath.NameLabel(node.name());
    }

    private static @Nullable String displayName(Frame frame) {
        String field = NAME_FIELDS.get(frame.tag());
        for (Item item : frame.children()) {
            if (item instanceof Leaf leaf
                    && leaf.kind() == Kind.STRING
                    && leaf.tag().equalsIgnoreCase(field)) {
                String quoted = ValueText.quoted(leaf, '"');
                return quoted.length() > LONGEST_NAME
                        ? quoted.substring(1, LONGEST_NAME) + "..."
                        : quoted.substring(1, quoted.length() - 1);
            }
        }
        return null;
    }
}
