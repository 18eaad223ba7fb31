package sots.replayd.checksum;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import sots.replayd.save.Frame;
import sots.replayd.save.Item;
import sots.replayd.save.Kind;
import sots.replayd.save.Leaf;

/**
 * The children of one node, with what tells them apart. A child's key is its tag with its id, if it has one; children
 * with one key are told apart by their ordinal among themselves. An object's name is in its label but not in its key.
 */
final class Siblings {
    private static final Map<String, String> NAME_FIELDS =
            Map.of("Player", "PlryName", "Sys", "Name", "Flt", "FtName", "Des", "DName");
    private static final List<String> ELEMENT_KEYS = List.of("EvTurn", "ordID");
    // A name is repeated in every path below it, so an endless one would make a report quadratic.
    private static final int LONGEST_NAME = 120;

    record Child(Node node, int index, String key, int ordinal) {
        String label(boolean withOrdinal) {
            String label = node instanceof Node.Member member ? memberLabel(member) : key;
            return withOrdinal ? label + "[" + ordinal + "]" : label;
        }
    }

    private final List<Child> children = new ArrayList<>();
    private final Map<String, List<Child>> byKey = new HashMap<>();

    Siblings(List<Node> nodes) {
        for (Node node : nodes) {
            String key = key(node);
            List<Child> namesakes = byKey.computeIfAbsent(key, unused -> new ArrayList<>(1));
            Child child = new Child(node, children.size(), key, namesakes.size());
            namesakes.add(child);
            children.add(child);
        }
    }

    List<Child> children() {
        return children;
    }

    List<Child> withKey(String key) {
        return byKey.getOrDefault(key, List.of());
    }

    boolean repeats(String key) {
        return withKey(key).size() > 1;
    }

    String label(Child child) {
        return child.label(repeats(child.key()));
    }

    private static String key(Node node) {
        if (node instanceof Node.Member member) {
            return member.name() + "[" + member.id().asInt() + "]";
        }
        if (node instanceof Node.Block block && block.name().equals(".")) {
            for (Item item : block.frame().children()) {
                if (item instanceof Leaf leaf && leaf.isFourBytes() && ELEMENT_KEYS.contains(leaf.tag())) {
                    return ".[" + leaf.tag() + "=" + leaf.asInt() + "]";
                }
            }
        }
        return node.name();
    }

    private static String memberLabel(Node.Member member) {
        return member.name() + "[" + member.id().asInt() + quotedName(member.frame()) + "]";
    }

    private static String quotedName(Frame frame) {
        String field = NAME_FIELDS.get(frame.tag());
        for (Item item : frame.children()) {
            if (item instanceof Leaf leaf
                    && leaf.kind() == Kind.STRING
                    && leaf.tag().equalsIgnoreCase(field)) {
                String name = ValueText.quoted(leaf, '"');
                return " " + (name.length() > LONGEST_NAME ? name.substring(0, LONGEST_NAME) + "...\"" : name);
            }
        }
        return "";
    }
}
