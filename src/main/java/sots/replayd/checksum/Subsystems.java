package sots.replayd.checksum;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Shares a save out among a few dozen digests. Frames, tables and id lists at the top level and in Sim go by their
 * names, and namesakes go together. Each of the two levels also has an {@code (other)}, for its loose leaves and for
 * the order of its parts, so that no change of the root is missed.
 */
final class Subsystems {
    private static final int MOST_NAMED = 48;

    private final Hasher hasher;
    private final Map<String, List<Digest>> parts = new LinkedHashMap<>();

    Subsystems(Hasher hasher) {
        this.hasher = hasher;
    }

    /** Takes in one level, whose path ends in a slash, and returns the digests of its nodes. */
    List<Digest> take(String level, List<Node> nodes) {
        List<Digest> digests = new ArrayList<>(nodes.size());
        List<Digest> other = new ArrayList<>();
        for (Node node : nodes) {
            String path = level.concat(node.name());
            if (node instanceof Node.Block block && block.isSim() && !parts.containsKey("/Sim/(other)")) {
                digests.add(hasher.frame(block.frame(), take("/Sim/", block.children())));
                other.add(hasher.named("level", path, List.of()));
                continue;
            }
            Digest digest = hasher.of(node);
            digests.add(digest);
            if (node instanceof Node.Value || (parts.size() >= MOST_NAMED && !parts.containsKey(path))) {
                other.add(digest);
            } else {
                partsOf(path).add(digest);
                other.add(hasher.named("place", path, List.of()));
            }
        }
        partsOf(level.concat("(other)")).addAll(other);
        return digests;
    }

    Map<String, Digest> digests() {
        Map<String, Digest> digests = new LinkedHashMap<>();
        for (Map.Entry<String, List<Digest>> entry : parts.entrySet()) {
            digests.put(entry.getKey(), hasher.named("subsystem", entry.getKey(), entry.getValue()));
        }
        return Collections.unmodifiableMap(digests);
    }

    private List<Digest> partsOf(String path) {
        List<Digest> digests = parts.get(path);
        if (digests == null) {
            digests = new ArrayList<>();
            parts.put(path, digests);
        }
        return digests;
    }
}
