package sots.replayd.checksum;

import java.util.ArrayList;
import java.util.List;
import sots.replayd.save.Frame;

/** One step down a tree: to the node at {@code index} among its siblings. */
record TreeStep(List<Node> siblings, int index) {
    /** Where the steps lead, starting from the top of the tree. */
    static TreePath path(List<TreeStep> steps) {
        return new TreePath(steps.stream().map(TreeStep::segment).toList());
    }

    /** A copy of a frame, an object or a table, with these children. */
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

    private TreePath.Segment segment() {
        Siblings all = new Siblings(siblings);
        return all.segment(all.children().get(index));
    }
}
