package sots.replayd.checksum;

import java.util.ArrayList;
import java.util.List;
import sots.replayd.save.Leaf;

/**
 * Computes the digest of a node from its tags, kinds and bytes, never from its label. Leaves and plain inner frames are
 * fed straight into their parent's digest: most are shorter than one block of the hash, so digests of their own would
 * double the time.
 */
final class Hasher {
    private final List<Preimage> byDepth = new ArrayList<>();

    static Preimage begin(Preimage preimage, Node node) {
        if (node instanceof Node.Member member) {
            return preimage.in("obj").add(member.id()).addName(node.name());
        }
        if (node instanceof Node.IdList list) {
            preimage.in("list").add(list.count());
            for (Leaf id : list.ids()) {
                preimage.add(id);
            }
            return preimage;
        }
        return preimage.in(node instanceof Node.Table ? "group" : "frame").addName(node.name());
    }

    /** The digest of any node but a leaf. */
    Digest of(Node node) {
        return of(node, 0);
    }

    private Digest of(Node node, int depth) {
        if (depth == byDepth.size()) {
            byDepth.add(new Preimage());
        }
        Preimage preimage = begin(byDepth.get(depth), node);
        addChildren(preimage, node, depth);
        return preimage.finish();
    }

    private void addChildren(Preimage preimage, Node node, int depth) {
        for (Node child : node.children()) {
            if (child instanceof Node.Value value) {
                preimage.add(value.leaf());
            } else if (child instanceof Node.Block) {
                addChildren(preimage.open(child.name()), child, depth);
                preimage.close();
            } else {
                preimage.add(of(child, depth + 1));
            }
        }
    }
}
