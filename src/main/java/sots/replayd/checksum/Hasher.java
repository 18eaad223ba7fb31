package sots.replayd.checksum;

import java.util.ArrayList;
import java.util.List;
import sots.replayd.save.Frame;
import sots.replayd.save.Leaf;

/** The digests of one tree's nodes. They take in tags, kinds and bytes, and never a label. */
final class Hasher {
    private static final int CACHE_BITS = 14;

    private final Preimage preimage = new Preimage();
    // Most leaves repeat. A newcomer takes over its slot, which bounds time and memory whatever the input.
    private final Leaf[] cachedLeaves = new Leaf[1 << CACHE_BITS];
    private final Digest[] cachedDigests = new Digest[1 << CACHE_BITS];

    Digest root(Policy policy, List<Digest> topLevel) {
        return preimage.in("save")
                .add(policy.floats().toString())
                .add(policy.mask().toString())
                .add(topLevel)
                .finish();
    }

    Digest frame(Frame frame, List<Digest> children) {
        return named("frame", frame.tag(), children);
    }

    Digest named(String domain, String name, List<Digest> parts) {
        return preimage.in(domain).add(name).add(parts).finish();
    }

    Digest of(Node node) {
        if (node instanceof Node.Value value) {
            return leaf(value.leaf());
        }
        if (node instanceof Node.IdList list) {
            List<Digest> ids = new ArrayList<>();
            ids.add(leaf(list.count()));
            for (Leaf id : list.ids()) {
                ids.add(leaf(id));
            }
            return named("list", list.count().tag(), ids);
        }
        List<Digest> children = of(node.children());
        if (node instanceof Node.Block block) {
            return frame(block.frame(), children);
        }
        if (node instanceof Node.Member member) {
            List<Digest> parts = List.of(leaf(member.id()), frame(member.frame(), children));
            return preimage.in("obj").add(parts).finish();
        }
        return named("group", node.name(), children);
    }

    List<Digest> of(List<Node> nodes) {
        List<Digest> digests = new ArrayList<>(nodes.size());
        for (Node node : nodes) {
            digests.add(of(node));
        }
        return digests;
    }

    private Digest leaf(Leaf leaf) {
        int slot = (leaf.hashCode() * 0x9E3779B9) >>> (32 - CACHE_BITS);
        if (!leaf.equals(cachedLeaves[slot])) {
            cachedLeaves[slot] = leaf;
            cachedDigests[slot] = preimage.in("leaf")
                    .add(leaf.tag())
                    .add(leaf.kind().name())
                    .add(leaf.bytes())
                    .finish();
        }
        return cachedDigests[slot];
    }
}
