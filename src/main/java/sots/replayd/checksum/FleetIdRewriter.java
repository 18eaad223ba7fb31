package sots.replayd.checksum;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.IntUnaryOperator;
import sots.replayd.save.Kind;
import sots.replayd.save.Leaf;
import sots.replayd.save.Save;

/**
 * Renames fleet ids in the fields that are known to refer to fleets, and reports any other leaf that holds one of those
 * ids. It also removes what depends on which fleet got which id: the order of the renamed fleets, the order of the id
 * lists, and Summary.Checksum.
 */
final class FleetIdRewriter {
    private static final Set<String> SYSTEM_FIELDS = Set.of("deff", "defsf");
    private static final Set<String> SYSTEM_COUNTS = Set.of("numflts", "numgfs", "numsnf", "nummnf");

    private final Set<Integer> moved;
    private final IntUnaryOperator rename;
    private final BiFunction<Leaf, List<TreeStep>, Leaf> stray;
    private final List<TreeStep> trail = new ArrayList<>();

    /** @param stray is called with each leaf that holds a moved id and is not a known reference, and with its path */
    FleetIdRewriter(Set<Integer> moved, IntUnaryOperator rename, BiFunction<Leaf, List<TreeStep>, Leaf> stray) {
        this.moved = moved;
        this.rename = rename;
        this.stray = stray;
    }

    Save apply(Save save) {
        return new Save(save.name(), Folding.undo(among(Folding.of(save))));
    }

    private List<Node> among(List<Node> nodes) {
        boolean inSummary = isIn("Summary");
        boolean inSystem = isIn("Sim", "systems", "Sys");
        boolean inShip = isIn("Sim", "fleets", "Flt", "ships", "Ship");
        boolean inFleets = isIn("Sim", "fleets");
        List<Node> result = new ArrayList<>(nodes.size());
        int counted = 0;
        for (Node node : nodes) {
            trail.add(new TreeStep(nodes, result.size()));
            if (node instanceof Node.Value value && value.leaf().isFourBytes()) {
                Leaf leaf = value.leaf();
                String tag = leaf.tag().toLowerCase(Locale.ROOT);
                boolean isCount = inSystem && SYSTEM_COUNTS.contains(tag);
                boolean isReference = (inShip && tag.equals("fltid"))
                        || (inSystem && !isCount && (counted > 0 || SYSTEM_FIELDS.contains(tag)));
                counted = isCount ? leaf.asInt() : Math.max(counted, 1) - 1;
                boolean masked = inSummary && leaf.tag().equals("Checksum");
                result.add(new Node.Value(masked ? Leaf.ofInt(leaf.tag(), 0) : leaf(leaf, isReference)));
            } else {
                counted = 0;
                result.add(other(node, inFleets));
            }
            trail.remove(trail.size() - 1);
        }
        return inFleets ? withMovedInOrder(result) : result;
    }

    private Node other(Node node, boolean isFleet) {
        if (node instanceof Node.Value value) {
            return new Node.Value(leaf(value.leaf(), false));
        }
        if (node instanceof Node.IdList list) {
            boolean ofFleets = list.count().tag().equalsIgnoreCase("FleetIDs");
            return new Node.IdList(
                    leaf(list.count(), false),
                    list.ids().stream()
                            .map(id -> leaf(id, ofFleets))
                            .sorted(Comparator.comparingInt(Leaf::asInt))
                            .toList());
        }
        Node rebuilt = TreeStep.withChildren(node, among(node.children()));
        return rebuilt instanceof Node.Member member
                ? new Node.Member(leaf(member.id(), isFleet), member.frame())
                : rebuilt;
    }

    private Leaf leaf(Leaf leaf, boolean isReference) {
        // If the tag's length is a multiple of 4, a bool and a small int have the same bytes, so this may be an id.
        boolean mayBeId =
                leaf.isFourBytes() || (leaf.kind() == Kind.BOOL && leaf.tag().length() % 4 == 0 && leaf.asInt() > 1);
        if (!mayBeId || !moved.contains(leaf.asInt())) {
            return leaf;
        }
        return isReference ? leaf.withInt(rename.applyAsInt(leaf.asInt())) : stray.apply(leaf, trail);
    }

    /** Sorts the renamed fleets by id among the positions that they hold. Every other fleet keeps its position. */
    private List<Node> withMovedInOrder(List<Node> fleets) {
        Iterator<Node> inOrder = fleets.stream()
                .filter(fleet -> moved.contains(id(fleet)))
                .sorted(Comparator.comparingInt(FleetIdRewriter::id))
                .iterator();
        List<Node> result = new ArrayList<>(fleets.size());
        for (Node fleet : fleets) {
            result.add(moved.contains(id(fleet)) ? inOrder.next() : fleet);
        }
        return result;
    }

    private static int id(Node fleet) {
        return ((Node.Member) fleet).id().asInt();
    }

    /**
     * Whether the current path has exactly these names. Below the top, a plain frame of the same name does not count.
     */
    private boolean isIn(String... names) {
        boolean same = trail.size() == names.length;
        for (int depth = 0; same && depth < names.length; depth++) {
            Node node = trail.get(depth).node();
            same = node.name().equals(names[depth]) && (depth == 0 || !(node instanceof Node.Block));
        }
        return same;
    }
}
