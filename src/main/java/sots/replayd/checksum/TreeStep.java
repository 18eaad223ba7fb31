package sots.replayd.checksum;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import sots.replayd.save.Frame;

/** One step down a tree: to the node at {@code index} among its siblings. */
record TreeStep(List<Node> siblings, int index) {
    /** Where the steps lead, as a diff prints it. Empty for the top of the tree. */
    static String path(List<TreeStep> steps) {
        return steps.stream().map(step -> "/" + step.label()).collect(Collectors.joining());
    }

    /** A frame, an object or a table with other children. */
    static Node withChildren(Node node, List<Node> children) {
        if (node instanceof Node.Table) {
            return new Node.Table(node.name(), children);
        }
        Frame frame = new Frame(node.name(), Folding.undo(children));
        return node instanceof Node.Block block
                ? new Node.Block(frame, block.isSim())
                : new Node.Member(((Node.Member) node).id(), frame);
    }

    Node node() {
        return siblings.get(index);
    }

    List<Node> siblingsWith(Node replacement) {
        List<Node> nodes = new ArrayList<>(siblings);
        nodes.set(index, replacement);
        return nodes;
    }

    private String label() {
        Siblings all = new Siblings(siblings);
        return all.label(all.children().get(index));
    }
}
