package sots.replayd.checksum;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import sots.replayd.save.Frame;
import sots.replayd.save.Leaf;
import sots.replayd.save.Save;

/** A fleet's id, and a key that tells it from other fleets without the id: its place and its ships. */
record NewFleet(int id, String key) {
    /** The fleets of {@code save} whose id nothing had in {@code preTurn}. */
    static List<NewFleet> newIn(Save save, Save preTurn) {
        Set<Integer> old = new HashSet<>();
        for (Node node : inSim(preTurn)) {
            if (node instanceof Node.IdList list) {
                old.addAll(ValueText.ids(list));
            }
        }
        members(inSim(preTurn)).forEach(member -> old.add(member.id().asInt()));
        return members(inSim(save))
                .filter(member ->
                        member.name().equals("Flt") && !old.contains(member.id().asInt()))
                .map(member ->
                        new NewFleet(member.id().asInt(), place(member.frame()) + " with ships " + ships(member)))
                .toList();
    }

    /** The low four bits of an id say which network node created it. The server is node 0. */
    boolean mintedByClient() {
        return (id & 0xf) != 0;
    }

    private static List<Node> inSim(Save save) {
        List<Node> nodes = new ArrayList<>();
        for (Node node : Folding.of(save)) {
            if (node instanceof Node.Block block && block.isSim()) {
                nodes.addAll(block.children());
            }
        }
        return nodes;
    }

    private static Stream<Node.Member> members(List<Node> nodes) {
        return only(Node.Table.class, nodes).flatMap(table -> only(Node.Member.class, table.children()));
    }

    private static List<Integer> ships(Node.Member fleet) {
        return members(fleet.children()).map(ship -> ship.id().asInt()).sorted().toList();
    }

    private static String place(Frame fleet) {
        return destination(fleet)
                .map(waypoint -> "bound for " + waypoint.asInt())
                .or(() -> numbers(fleet)
                        .filter(leaf -> leaf.tag().equalsIgnoreCase("LocID"))
                        .findFirst()
                        .map(location -> "at " + location.asInt()))
                .orElse("nowhere");
    }

    /**
     * The fleet's last waypoint. The tags inside FPlan are guesses, so it is found by position: the last entry of the
     * first list.
     */
    private static Optional<Leaf> destination(Frame fleet) {
        return only(Frame.class, fleet.children())
                .filter(frame -> frame.tag().equalsIgnoreCase("FPlan"))
                .findFirst()
                .flatMap(plan -> only(Frame.class, plan.children()).findFirst())
                .flatMap(waypoints -> only(Frame.class, waypoints.children()).reduce((earlier, later) -> later))
                .flatMap(waypoint -> numbers(waypoint).findFirst());
    }

    private static Stream<Leaf> numbers(Frame frame) {
        return only(Leaf.class, frame.children()).filter(Leaf::isFourBytes);
    }

    private static <T> Stream<T> only(Class<T> type, List<?> all) {
        return all.stream().filter(type::isInstance).map(type::cast);
    }
}
