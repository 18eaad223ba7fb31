package sots.replayd.checksum;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/**
 * The children of one node, with what tells them apart. A child's key is its tag with its id, if it has one; children
 * with one key are told apart by their ordinal among themselves. An object's name is in its label but not in its key.
 */
final class Siblings {
    record Child(Node node, int index, String key, int ordinal) {
        TreePath.Segment segment(boolean withOrdinal) {
            return new TreePath.Segment(Labels.of(node), withOrdinal ? OptionalInt.of(ordinal) : OptionalInt.empty());
        }
    }

    private final List<Child> children = new ArrayList<>();
    private final Map<String, List<Child>> byKey = new HashMap<>();

    Siblings(List<Node> nodes) {
        for (Node node : nodes) {
            String key = Labels.keyOf(node);
            List<Child> namesakes = byKey.computeIfAbsent(key, _ -> new ArrayList<>(1));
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

    TreePath.Segment segment(Child child) {
        return child.segment(repeats(child.key()));
    }
}
