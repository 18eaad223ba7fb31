package sots.replayd.checksum;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import sots.replayd.checksum.Siblings.Child;
import sots.replayd.save.Frame;
import sots.replayd.save.Leaf;
import sots.replayd.save.Save;
import sots.replayd.store.Refusal;

/** Changes a save at a path as a diff prints it. */
public final class Edits {
    private final String path;
    private final UnaryOperator<Leaf> change;
    private int understood;

    private Edits(String path, UnaryOperator<Leaf> change) {
        this.path = path;
        this.change = change;
    }

    /** The save with the one leaf at a path such as {@code /Sim/players/Player[32 "Fane Lao"]/Maint} changed. */
    public static Save leaf(Save save, String path, UnaryOperator<Leaf> change) {
        Edits edits = new Edits(path, change);
        List<Node> edited = edits.among(Folding.of(save), 0);
        if (edited == null) {
            String known = edits.understood == 0 ? "/" : path.substring(0, edits.understood);
            throw new Refusal(save.name() + ": there is no leaf at " + path + "; the path is good as far as " + known
                    + ". Write it as a diff prints it");
        }
        return new Save(save.name(), Folding.undo(edited));
    }

    // A name may hold a slash, so labels are matched against the path instead of the path being split.
    private @Nullable List<Node> among(List<Node> nodes, int from) {
        Siblings siblings = new Siblings(nodes);
        for (Child child : siblings.children()) {
            String step = "/" + child.label(siblings.repeats(child.key()));
            int end = from + step.length();
            if (path.startsWith(step, from) && (end == path.length() || path.charAt(end) == '/')) {
                understood = Math.max(understood, end);
                Node edited = within(child.node(), end);
                if (edited != null) {
                    List<Node> result = new ArrayList<>(nodes);
                    result.set(child.index(), edited);
                    return result;
                }
            }
        }
        return null;
    }

    private @Nullable Node within(Node node, int from) {
        if (node instanceof Node.Value value) {
            return from == path.length() ? new Node.Value(change.apply(value.leaf())) : null;
        }
        List<Node> children = among(node.children(), from);
        if (children == null) {
            return null;
        }
        if (node instanceof Node.Table) {
            return new Node.Table(node.name(), children);
        }
        Frame frame = new Frame(node.name(), Folding.undo(children));
        if (node instanceof Node.Block block) {
            return new Node.Block(frame, block.isSim());
        }
        return new Node.Member(((Node.Member) node).id(), frame);
    }
}
