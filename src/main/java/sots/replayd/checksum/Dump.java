package sots.replayd.checksum;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import sots.replayd.checksum.Siblings.Child;
import sots.replayd.save.Kind;
import sots.replayd.save.Save;
import sots.replayd.store.Refusal;

/** What a save holds at and below a path, or at and below every match of a pattern. */
public final class Dump {
    private static final int MOST_LISTED = 120;

    /** @param kind a leaf's type as a hints file writes it, or {@code ids}, or {@code frame} for an empty frame */
    public record Line(String path, String kind, String value) {}

    private Dump() {}

    /** A line for each leaf, id list and empty frame, in file order. */
    public static List<Line> of(Save save, String path) {
        PathLookup lookup = new PathLookup(save, path);
        List<TreeStep> steps = lookup.steps();
        Node node = steps.isEmpty()
                ? new Node.Table("", Folding.of(save))
                : steps.getLast().node();
        List<Line> lines = new ArrayList<>();
        if (lookup.found()) {
            add(steps.isEmpty() ? "" : TreeStep.path(steps).toString(), node, lines);
        } else if (path.contains("*") || PathPattern.isWellFormed(path)) {
            // A plain path may still match, if it gives an object the name that it has in another save.
            addMatches(PathPattern.parse(path), TreePath.TOP, Folding.of(save), lines);
        }
        if (lines.isEmpty()) {
            throw new Refusal(
                    save.name() + ": there is nothing at " + path + "; " + lookup.reached() + " has " + contents(node));
        }
        return List.copyOf(lines);
    }

    private static void addMatches(PathPattern pattern, TreePath parent, List<Node> nodes, List<Line> lines) {
        Siblings siblings = new Siblings(nodes);
        for (Child child : siblings.children()) {
            TreePath path = parent.child(siblings.segment(child));
            if (pattern.matches(path)) {
                add(path.toString(), child.node(), lines);
            } else {
                addMatches(pattern, path, child.node().children(), lines);
            }
        }
    }

    private static void add(String path, Node node, List<Line> lines) {
        List<Node> children = node.children();
        if (children.isEmpty()) {
            lines.add(new Line(path, kind(node), ValueText.of(node)));
            return;
        }
        Siblings siblings = new Siblings(children);
        for (Child child : siblings.children()) {
            add(path + "/" + siblings.segment(child), child.node(), lines);
        }
    }

    private static String kind(Node node) {
        if (node instanceof Node.Value value) {
            Kind kind = value.leaf().kind();
            return kind == Kind.STRING ? "str" : kind.name().toLowerCase(Locale.ROOT);
        }
        return node instanceof Node.IdList ? "ids" : "frame";
    }

    /** The labels of the children, for a message. Those with one key are listed once, as a range. */
    private static String contents(Node node) {
        Siblings siblings = new Siblings(node.children());
        List<String> labels = new ArrayList<>();
        for (Child child : siblings.children()) {
            if (child.ordinal() == 0) {
                int last = siblings.withKey(child.key()).size() - 1;
                labels.add(Labels.of(child.node()) + (last == 0 ? "" : "[0.." + last + "]"));
            }
        }
        if (labels.size() > MOST_LISTED) {
            return String.join(", ", labels.subList(0, MOST_LISTED)) + " and " + (labels.size() - MOST_LISTED)
                    + " more";
        }
        return labels.isEmpty() ? "nothing below it" : String.join(", ", labels);
    }
}
