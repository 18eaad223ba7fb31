package sots.replayd.sim.rules;

import static sots.replayd.sim.rules.Draft.frame;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import sots.replayd.save.Frame;
import sots.replayd.save.Item;
import sots.replayd.save.Leaf;
import sots.replayd.save.Save;

/** On every third turn a client mints two or three patrols. It disbands the last ones, so that saves stay small. */
final class Fleets {
    private static final String NAME = "Simulated Patrol ";
    private static final int CLIENT_NODE = 2;
    private static final int FIRST_COUNTER = 0x100000;

    /** A ship that needs a fleet. All but {@code id} is the same in every process. */
    private record Patrol(int id, int ship, int number, int systemAt, int system) {}

    private Fleets() {}

    static Save muster(Save before, Save after, int order) {
        int turn = after.turn();
        if (turn % 3 != 0) {
            return after;
        }
        int count = 2 + turn / 3 % 2;
        int[] ids = unusedIds(before, after, 2 * count);
        int shift = order == 0 ? 0 : 1 + Math.floorMod(order + turn / 6, count - 1);
        return Draft.edit(
                after,
                save -> save.in("Sim", sim -> {
                    disband(sim);
                    int[] systems = sim.frames("Sys");
                    if (systems.length == 0) {
                        return;
                    }
                    List<Patrol> patrols = new ArrayList<>();
                    for (int n = 0; n < count; n++) {
                        int at = systems[Math.floorMod(turn + n, systems.length)];
                        patrols.add(new Patrol(ids[(n + shift) % count], ids[count + n], n + 1, at, sim.intAt(at - 1)));
                    }
                    enlist(sim, patrols);
                }));
    }

    private static int[] unusedIds(Save before, Save after, int count) {
        Set<Integer> used = new HashSet<>();
        collect(before.items(), used);
        collect(after.items(), used);
        return IntStream.iterate(FIRST_COUNTER + after.turn() * 2, counter -> counter + 1)
                .map(counter -> (counter << 4) | CLIENT_NODE)
                .filter(id -> !used.contains(id))
                .limit(count)
                .toArray();
    }

    private static void collect(List<Item> items, Set<Integer> used) {
        for (Item item : items) {
            if (item instanceof Frame frame) {
                collect(frame.children(), used);
            } else if (item instanceof Leaf leaf && leaf.isFourBytes() && (leaf.asInt() & 15) == CLIENT_NODE) {
                used.add(leaf.asInt());
            }
        }
    }

    private static void disband(Draft sim) {
        Set<Integer> gone = new HashSet<>();
        sim.inList("NumFlts", 2, table -> {
            for (int at = table.size() - 2; at >= 0; at -= 2) {
                if (table.get(at) instanceof Leaf id && table.get(at + 1) instanceof Frame fleet && isPatrol(fleet)) {
                    gone.add(id.asInt());
                    gone.add(new Draft(fleet.children()).get("ShipID"));
                    table.subList(at, at + 2).clear();
                }
            }
        });
        strike(sim, "FleetIDs", gone);
        strike(sim, "ShipIDs", gone);
        sim.inEach("Sys", (system, n) -> strike(system, "NumFlts", gone));
    }

    private static boolean isPatrol(Frame fleet) {
        return IntStream.rangeClosed(1, 3)
                .anyMatch(number -> fleet.children().contains(Leaf.ofText("FtName", NAME + number)));
    }

    private static void strike(Draft draft, String list, Set<Integer> gone) {
        draft.inList(
                list,
                1,
                ids -> ids.removeIf(item -> item instanceof Leaf id && id.isFourBytes() && gone.contains(id.asInt())));
    }

    /** The id lists follow the order of the ships, and the fleet table that of the ids, as in the lab's saves. */
    private static void enlist(Draft sim, List<Patrol> patrols) {
        int owner = firstId(sim, "PlayerIDs");
        int design = firstId(sim, "DesignIDs");
        // The systems come first: the other edits move them.
        for (Patrol patrol : patrols) {
            sim.inFrameAt(
                    patrol.systemAt(),
                    system -> system.inList("NumFlts", 1, ids -> ids.add(Leaf.ofInt("Flt", patrol.id()))));
        }
        for (Patrol patrol : patrols) {
            sim.inList("FleetIDs", 1, ids -> ids.add(Leaf.ofInt(".", patrol.id())));
            sim.inList("ShipIDs", 1, ids -> ids.add(Leaf.ofInt(".", patrol.ship())));
        }
        sim.inList(
                "NumFlts",
                2,
                table -> patrols.stream()
                        .sorted(Comparator.comparingInt(Patrol::id))
                        .forEach(patrol ->
                                table.addAll(List.of(Leaf.ofInt("FltID", patrol.id()), fleet(patrol, owner, design)))));
    }

    private static int firstId(Draft sim, String list) {
        return sim.get(list) > 0 ? sim.intAt(sim.leaves(list)[0] + 1) : 0;
    }

    private static Frame fleet(Patrol patrol, int owner, int design) {
        var items = new ArrayList<Item>();
        items.addAll(List.of(vector("Pos", 0), Leaf.ofInt("PID", owner), Leaf.ofInt("LocID", patrol.system())));
        items.addAll(List.of(Leaf.ofBool("HFPlan", false), Leaf.ofText("FtName", NAME + patrol.number())));
        items.addAll(List.of(Leaf.ofInt("FtTrans", 0), vector("FtOrig", 0)));
        items.addAll(zeros("FtFlg", "Ftae", "Ftpae", "FtEnc", "FtMS", "Perm"));
        items.addAll(List.of(vector("PrvPos", 0), Leaf.ofBool("HLay", false), Leaf.ofInt("NShips", 1)));
        items.addAll(List.of(Leaf.ofInt("ShipID", patrol.ship()), ship(patrol, owner, design)));
        return new Frame("Flt", items);
    }

    private static Frame ship(Patrol patrol, int owner, int design) {
        var items = new ArrayList<Item>();
        items.addAll(List.of(Leaf.ofInt("DesID", design), Leaf.ofInt("FltID", patrol.id())));
        items.addAll(List.of(Leaf.ofInt("PlrID", owner), Leaf.ofFloat("Range", 9), vector("Health", 1)));
        items.addAll(zeros("ConCap", "RefCap", "RepCap", "MineCap", "Plg", "Act"));
        items.addAll(List.of(Leaf.ofBool("Dep", false), Leaf.ofBool("Atq", false), Leaf.ofInt("EncID", 0)));
        items.add(new Frame("PrisH", zeros("PrMax")));
        items.addAll(zeros("LCT", "tsd", "atsp", "tblt"));
        items.addAll(List.of(Leaf.ofBool("hbq", false), Leaf.ofBool("hsp", false), Leaf.ofInt("NTH", 0)));
        return new Frame("Ship", items);
    }

    private static Frame vector(String tag, float value) {
        Leaf each = Leaf.ofFloat(".", value);
        return frame(tag, each, each, each);
    }

    private static List<Item> zeros(String... tags) {
        return Stream.of(tags).<Item>map(tag -> Leaf.ofInt(tag, 0)).toList();
    }
}
