package sots.replayd.checksum;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import sots.replayd.checksum.Siblings.Child;
import sots.replayd.save.Leaf;
import sots.replayd.store.Refusal;

/** Finds where two trees differ. Objects are matched by id, and a path has the names that the first save gives. */
public final class Diff {
    private final List<Difference> found = new ArrayList<>();

    private Diff() {}

    /** Empty exactly when the roots are equal. */
    public static List<Difference> between(StateTree a, StateTree b) {
        if (!a.terms().equals(b.terms())) {
            throw new Refusal("cannot compare across policies: " + a.state().name() + " was hashed with " + a.terms()
                    + ", and " + b.state().name() + " with " + b.terms() + ". Hash both with one policy");
        }
        Diff diff = new Diff();
        if (!a.root().equals(b.root())) {
            diff.children(TreePath.TOP, Folding.of(a.state()), Folding.of(b.state()));
        }
        return List.copyOf(diff.found);
    }

    private void children(TreePath path, List<Node> nodesA, List<Node> nodesB) {
        Siblings inA = new Siblings(nodesA);
        Siblings inB = new Siblings(nodesB);
        Child previous = null;
        int previousInB = -1;
        Difference order = null;
        for (Child child : inA.children()) {
            Child partner = partner(child, inB);
            if (partner == null) {
                oneSided(path.child(segment(child, inA, inB)), child.node(), true);
                continue;
            }
            if (!child.node().equals(partner.node())) {
                changed(path.child(segment(child, inA, inB)), child.node(), partner.node());
            }
            if (order == null && previous != null && partner.index() < previousInB) {
                order = Differences.order(
                        path,
                        segment(previous, inA, inB).toString(),
                        segment(child, inA, inB).toString());
            }
            previous = child;
            previousInB = partner.index();
        }
        for (Child child : inB.children()) {
            if (partner(child, inA) == null) {
                oneSided(path.child(segment(child, inA, inB)), child.node(), false);
            }
        }
        if (order != null) {
            found.add(order);
        }
    }

    private static @Nullable Child partner(Child child, Siblings others) {
        List<Child> namesakes = others.withKey(child.key());
        return child.ordinal() < namesakes.size() ? namesakes.get(child.ordinal()) : null;
    }

    private static TreePath.Segment segment(Child child, Siblings inA, Siblings inB) {
        return child.segment(inA.repeats(child.key()) || inB.repeats(child.key()));
    }

    /** Reports a node that only one save has. For a table it reports the members, as an empty table does not exist. */
    private void oneSided(TreePath path, Node node, boolean inA) {
        if (node instanceof Node.Table) {
            children(path, inA ? node.children() : List.of(), inA ? List.of() : node.children());
        } else {
            found.add(inA ? Differences.onlyInA(path, node) : Differences.onlyInB(path, node));
        }
    }

    private void changed(TreePath path, Node a, Node b) {
        if (a.getClass() != b.getClass()) {
            found.add(Differences.value(path, ValueText.of(a), ValueText.of(b)));
        } else if (a instanceof Node.Value valueA && b instanceof Node.Value valueB) {
            found.add(Differences.leaf(path, valueA.leaf(), valueB.leaf()));
        } else if (a instanceof Node.IdList listA && b instanceof Node.IdList listB) {
            found.add(
                    ValueText.ids(listA).equals(ValueText.ids(listB))
                            ? Differences.value(path, ValueText.of(a), "the same ids, read as another kind")
                            : Differences.ids(path, ValueText.ids(listA), ValueText.ids(listB)));
        } else {
            if (a instanceof Node.Member memberA && b instanceof Node.Member memberB) {
                id(path, memberA.id(), memberB.id());
            }
            children(path, a.children(), b.children());
        }
    }

    /** Reports an id whose tag or kind changed. Its value is the same, since objects are paired by it. */
    private void id(TreePath path, Leaf a, Leaf b) {
        if (!a.equals(b)) {
            found.add(
                    Differences.value(path, "id " + a.tag() + " as " + a.kind(), "id " + b.tag() + " as " + b.kind()));
        }
    }
}
