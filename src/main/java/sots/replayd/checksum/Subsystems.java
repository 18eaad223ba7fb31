package sots.replayd.checksum;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Computes the root, and a digest for each subsystem: each frame, table or id list at the top level or in Sim. Those
 * with one name share a digest. Each of the two levels also has an {@code (other)}, for its single leaves and the order
 * of its parts, so that a changed root always shows in some subsystem.
 */
final class Subsystems {
    private static final int MOST_NAMED = 48;
    private static final String OTHER = "(other)";

    private final Hasher hasher = new Hasher();
    private final Map<String, Preimage> parts = new LinkedHashMap<>();

    Digest root(Policy policy, List<Node> topLevel) {
        Preimage root = new Preimage()
                .in("save")
                .addName(policy.floats().toString())
                .addName(policy.mask().toString());
        return take("/", topLevel, root);
    }

    /** Call once, after {@link #root}. */
    Map<String, Digest> digests() {
        Map<String, Digest> digests = new LinkedHashMap<>();
        for (Map.Entry<String, Preimage> entry : parts.entrySet()) {
            digests.put(entry.getKey(), entry.getValue().finish());
        }
        return Collections.unmodifiableMap(digests);
    }

    private Digest take(String level, List<Node> nodes, Preimage whole) {
        Preimage other = new Preimage().in("subsystem");
        boolean simTaken = false;
        for (Node node : nodes) {
            if (node instanceof Node.Value value) {
                whole.add(value.leaf());
                other.add(value.leaf());
            } else if (node instanceof Node.Block block && block.isSim() && !simTaken) {
                simTaken = true;
                whole.add(take("/Sim/", node.children(), Hasher.begin(new Preimage(), node)));
                other.addText("/Sim/");
            } else {
                Digest digest = hasher.of(node);
                whole.add(digest);
                file(level.concat(node.name()), digest, other);
            }
        }
        parts.put(level.concat(OTHER), other);
        return whole.finish();
    }

    private void file(String path, Digest digest, Preimage other) {
        Preimage part = parts.get(path);
        if (path.endsWith(OTHER) || (part == null && parts.size() >= MOST_NAMED)) {
            other.add(digest);
            return;
        }
        if (part == null) {
            part = new Preimage().in("subsystem");
            parts.put(path, part);
        }
        part.add(digest);
        other.addText(path);
    }
}
