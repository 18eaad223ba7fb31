package sots.replayd.checksum;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import sots.replayd.save.Frame;
import sots.replayd.save.Item;
import sots.replayd.save.Leaf;
import sots.replayd.save.Save;

/** Groups a save's items into nodes: consecutive objects into a table, and a count with its ids into a list. */
final class Folding {
    // An object is known by its frame, since the tag of the id before it is mostly a guess.
    private static final Map<String, String> TABLES =
            Map.of("Player", "players", "Sys", "systems", "Flt", "fleets", "Des", "designs", "Ship", "ships");

    private enum Place {
        TOP,
        SIM,
        ELSEWHERE
    }

    private Folding() {}

    static List<Node> of(Save save) {
        return fold(save.items(), Place.TOP);
    }

    static List<Node> ofSim(Frame sim) {
        return fold(sim.children(), Place.SIM);
    }

    static List<Node> of(Frame frame) {
        return fold(frame.children(), Place.ELSEWHERE);
    }

    static List<Item> undo(List<Node> nodes) {
        List<Item> items = new ArrayList<>();
        for (Node node : nodes) {
            items.addAll(node.items());
        }
        return items;
    }

    private static List<Node> fold(List<Item> items, Place place) {
        List<Node> nodes = new ArrayList<>(items.size());
        int at = 0;
        while (at < items.size()) {
            Item item = items.get(at);
            String table = tableAt(items, at);
            Node.IdList list = place == Place.SIM ? idListAt(items, at) : null;
            if (list != null) {
                nodes.add(list);
                at += 1 + list.ids().size();
            } else if (table != null) {
                List<Node> members = new ArrayList<>();
                for (; table.equals(tableAt(items, at)); at += 2) {
                    members.add(new Node.Member((Leaf) items.get(at), (Frame) items.get(at + 1)));
                }
                nodes.add(new Node.Table(table, members));
            } else if (item instanceof Frame frame) {
                nodes.add(
                        new Node.Block(frame, place == Place.TOP && frame.tag().equals("Sim")));
                at++;
            } else {
                nodes.add(new Node.Value((Leaf) item));
                at++;
            }
        }
        return nodes;
    }

    private static @Nullable String tableAt(List<Item> items, int at) {
        return at + 1 < items.size()
                        && items.get(at + 1) instanceof Frame frame
                        && items.get(at) instanceof Leaf id
                        && id.isFourBytes()
                ? TABLES.get(frame.tag())
                : null;
    }

    private static Node.@Nullable IdList idListAt(List<Item> items, int at) {
        if (!(items.get(at) instanceof Leaf count && count.tag().endsWith("IDs") && count.isFourBytes())
                || count.asInt() < 0
                || count.asInt() >= items.size() - at) {
            return null;
        }
        List<Leaf> ids = new ArrayList<>();
        for (Item item : items.subList(at + 1, at + 1 + count.asInt())) {
            if (!(item instanceof Leaf id && id.tag().equals(".") && id.isFourBytes())) {
                return null;
            }
            ids.add(id);
        }
        return new Node.IdList(count, ids);
    }
}
