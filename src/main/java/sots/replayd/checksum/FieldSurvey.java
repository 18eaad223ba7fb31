package sots.replayd.checksum;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import sots.replayd.checksum.Siblings.Child;
import sots.replayd.save.Save;

/**
 * Which fields some saves have, and which of them ever change. It keeps no save. Unlike {@link Diff}, it makes no path
 * for a single instance, and it goes into an object that only one save has.
 */
public final class FieldSurvey {
    private static final TreePath.Label ANY = new TreePath.NameLabel(".");

    private final FieldNode top = new FieldNode("/", true);

    /** @param path as {@link TreePath#field} spells it */
    public record SurveyedField(String subsystem, String path, boolean changes) {}

    /** All the instances of one place in the tree. */
    private static final class FieldNode {
        final Map<TreePath.Label, FieldNode> children = new LinkedHashMap<>();
        final String subsystem;
        /** The top level and Sim are no subsystems, and their {@code subsystem} is the prefix of those below. */
        final boolean holdsSubsystems;

        boolean isField;
        boolean changes;
        // A tag that one object has once and another has twice must stay one field, or it could be in both lists.
        boolean repeats;

        FieldNode(String subsystem, boolean holdsSubsystems) {
            this.subsystem = subsystem;
            this.holdsSubsystems = holdsSubsystems;
        }
    }

    /** Notes the fields of a chain's first save. */
    public void begin(Save first) {
        note(top, Folding.of(first), false);
    }

    /** Notes what one turn has changed. The survey must have seen {@code before}, since equal parts are skipped. */
    public void step(Save before, Save after) {
        compare(top, Folding.of(before), Folding.of(after));
    }

    /** Adds what another survey has found, and leaves that one as it is. */
    public void include(FieldSurvey other) {
        merge(top, other.top);
    }

    /** In the order in which they were first seen. */
    public List<SurveyedField> fields() {
        List<SurveyedField> fields = new ArrayList<>();
        list(top, TreePath.TOP, fields);
        return fields;
    }

    private static void note(FieldNode parent, List<Node> nodes, boolean changed) {
        Siblings siblings = new Siblings(nodes);
        for (Child child : siblings.children()) {
            noteWhole(placeOf(parent, child), child.node(), changed);
        }
    }

    private static void noteWhole(FieldNode place, Node node, boolean changed) {
        if (isField(node)) {
            place.isField = true;
            place.changes |= changed;
        } else {
            note(place, node.children(), changed);
        }
    }

    private static void compare(FieldNode parent, List<Node> before, List<Node> after) {
        // A turn leaves most frames with the same children in the same order, and pairing by key is what takes time.
        if (haveSameKeys(before, after)) {
            for (int i = 0; i < before.size(); i++) {
                comparePair(parent, before.get(i), after.get(i));
            }
            return;
        }
        Siblings old = new Siblings(before);
        Siblings now = new Siblings(after);
        for (Child child : old.children()) {
            List<Child> namesakes = now.withKey(child.key());
            if (child.ordinal() < namesakes.size()) {
                comparePair(parent, child.node(), namesakes.get(child.ordinal()).node());
            } else {
                noteWhole(placeOf(parent, child), child.node(), true);
            }
        }
        for (Child child : now.children()) {
            if (child.ordinal() >= old.withKey(child.key()).size()) {
                noteWhole(placeOf(parent, child), child.node(), true);
            }
        }
    }

    private static boolean haveSameKeys(List<Node> before, List<Node> after) {
        boolean same = before.size() == after.size();
        for (int i = 0; same && i < before.size(); i++) {
            same = Labels.keyOf(before.get(i)).equals(Labels.keyOf(after.get(i)));
        }
        return same;
    }

    private static void comparePair(FieldNode parent, Node before, Node after) {
        if (before.equals(after)) {
            return;
        }
        FieldNode place = placeOf(parent, before);
        if (isField(before) || isField(after)) {
            noteWhole(place, before, true);
            noteWhole(place, after, true);
        } else {
            compare(place, before.children(), after.children());
        }
    }

    private static boolean isField(Node node) {
        return node instanceof Node.Value || node instanceof Node.IdList;
    }

    private static FieldNode placeOf(FieldNode parent, Child child) {
        FieldNode place = placeOf(parent, child.node());
        place.repeats |= child.ordinal() > 0;
        return place;
    }

    private static FieldNode placeOf(FieldNode parent, Node node) {
        TreePath.Label label = node instanceof Node.Member ? ANY : new TreePath.NameLabel(node.name());
        return parent.children.computeIfAbsent(label, _ -> below(parent, node));
    }

    /** The subsystems are named as {@link Subsystems} names them. */
    private static FieldNode below(FieldNode parent, Node node) {
        if (!parent.holdsSubsystems) {
            return new FieldNode(parent.subsystem, false);
        }
        if (node instanceof Node.Block block && block.isSim()) {
            return new FieldNode("/Sim/", true);
        }
        return new FieldNode(parent.subsystem + (node instanceof Node.Value ? "(other)" : node.name()), false);
    }

    private static void merge(FieldNode into, FieldNode from) {
        into.isField |= from.isField;
        into.changes |= from.changes;
        into.repeats |= from.repeats;
        from.children.forEach((label, child) -> merge(
                into.children.computeIfAbsent(label, _ -> new FieldNode(child.subsystem, child.holdsSubsystems)),
                child));
    }

    private static void list(FieldNode place, TreePath path, List<SurveyedField> fields) {
        if (place.isField) {
            fields.add(new SurveyedField(place.subsystem, path.field(), place.changes));
        }
        place.children.forEach((label, child) -> {
            OptionalInt ordinal = child.repeats ? OptionalInt.of(0) : OptionalInt.empty();
            list(child, path.child(new TreePath.Segment(label, ordinal)), fields);
        });
    }
}
