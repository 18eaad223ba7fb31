package sots.replayd.checksum;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import sots.replayd.checksum.Siblings.Child;
import sots.replayd.save.Save;

/** Follows a path as far as it goes. An object's name, the leading slash and a trailing one may be left out. */
final class PathLookup {
    private final String path;
    private final List<TreeStep> trail = new ArrayList<>();
    private List<TreeStep> deepest = List.of();
    private final boolean found;

    PathLookup(Save save, String path) {
        this.path = path.startsWith("/") ? path : "/" + path;
        this.found = endsAt(0) || among(Folding.of(save), 0);
    }

    boolean found() {
        return found;
    }

    /** The way to the node, or to the deepest node on the path that exists. */
    List<TreeStep> steps() {
        return found ? trail : deepest;
    }

    TreePath reached() {
        return TreeStep.path(steps());
    }

    // A name may hold a slash, so labels are matched against the path instead of the path being split.
    private boolean among(List<Node> nodes, int from) {
        Siblings siblings = new Siblings(nodes);
        for (Child child : siblings.children()) {
            for (String spelling : spellings(child, siblings)) {
                int end = from + 1 + spelling.length();
                if (path.startsWith(spelling, from + 1) && (end == path.length() || path.charAt(end) == '/')) {
                    trail.add(new TreeStep(nodes, child.index()));
                    if (trail.size() > deepest.size()) {
                        deepest = List.copyOf(trail);
                    }
                    if (endsAt(end) || among(child.node().children(), end)) {
                        return true;
                    }
                    trail.remove(trail.size() - 1);
                }
            }
        }
        return false;
    }

    /** The ways to write a child in a path. An only child may have {@code [0]}, since a diff can print it so. */
    private static Set<String> spellings(Child child, Siblings siblings) {
        Set<String> spellings = new LinkedHashSet<>();
        for (TreePath.Label label : List.of(Labels.of(child.node()), Labels.withoutDisplayName(child.node()))) {
            spellings.add(new TreePath.Segment(label, OptionalInt.of(child.ordinal())).toString());
            if (!siblings.repeats(child.key())) {
                spellings.add(label.toString());
            }
        }
        return spellings;
    }

    private boolean endsAt(int at) {
        return at >= path.length() - 1;
    }
}
