package sots.replayd.save;

import static sots.replayd.save.Trees.frame;

import java.util.ArrayList;
import java.util.List;

/** Saves with little in them but fleets. */
public final class SmallSaves {
    private SmallSaves() {}

    /** A fleet's id and its frame. It has one ship, or none if {@code ship} is 0, and a plan if it has waypoints. */
    public static List<Item> fleet(int id, int location, int ship, int... waypoints) {
        List<Item> body = new ArrayList<>(List.of(Leaf.ofInt("LocID", location)));
        if (waypoints.length > 0) {
            List<Item> route = new ArrayList<>(List.of(Leaf.ofInt(".", waypoints.length)));
            for (int waypoint : waypoints) {
                route.add(frame(".", Leaf.ofInt("Wpt", waypoint), Leaf.ofInt("Tp", 0)));
            }
            body.add(frame("FPlan", new Frame("wpts", route)));
        }
        if (ship != 0) {
            body.addAll(List.of(Leaf.ofInt("ShipID", ship), frame("Ship", Leaf.ofInt("FltID", id))));
        }
        return List.of(Leaf.ofInt("FltID", id), new Frame("Flt", body));
    }

    @SafeVarargs
    public static Save withFleets(List<Item>... fleets) {
        return withSystem(List.of(Leaf.ofInt("DefF", 0), Leaf.ofInt("NumFlts", 0)), List.of(fleets));
    }

    /** The one system has the id 48. */
    public static Save withSystem(List<Item> system, List<List<Item>> fleets) {
        List<Item> sim = new ArrayList<>(List.of(Leaf.ofInt("FleetIDs", fleets.size())));
        for (List<Item> fleet : fleets) {
            sim.add(Leaf.ofInt(".", ((Leaf) fleet.getFirst()).asInt()));
        }
        sim.addAll(List.of(Leaf.ofInt("SysID", 48), new Frame("Sys", system)));
        for (List<Item> fleet : fleets) {
            sim.addAll(fleet);
        }
        return Trees.save(frame("Summary", Leaf.ofInt("Turn", 2), Leaf.ofInt("Checksum", 5)), new Frame("Sim", sim));
    }
}
