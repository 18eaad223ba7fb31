package sots.replayd.sim.shim;

import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import sots.replayd.save.Frame;
import sots.replayd.save.Item;
import sots.replayd.save.Leaf;
import sots.replayd.save.Save;
import tools.jackson.databind.node.ObjectNode;

/**
 * The parts of the game's state that a record shows. Every hook of every build declares the same ones, so that the
 * records of any two builds can be compared.
 */
final class DeclaredRegions {
    private static final int PLAYER_ID = 32;
    private static final List<String> OWN_REGIONS = List.of("Maint", "Sav");

    private final ProcessValues process;
    private final int inlineMax;

    DeclaredRegions(ProcessValues process, int inlineMax) {
        this.process = process;
        this.inlineMax = inlineMax;
    }

    /** Each region's value, by its name. */
    ObjectNode of(Save state) {
        List<Item> sim = frames(state.items(), "Sim")
                .flatMap(frame -> frame.children().stream())
                .toList();
        ObjectNode regions = TypedValues.object();
        var players = new ByteArrayOutputStream();
        for (int at = 1; at < sim.size(); at++) {
            if (sim.get(at) instanceof Frame player && player.tag().equals("Player")) {
                boolean named = sim.get(at - 1) instanceof Leaf id && id.isFourBytes() && id.asInt() == PLAYER_ID;
                if (named) {
                    describe(player, regions);
                }
                // A leaf with a region of its own is left out, so that a bug in it moves one region only.
                copy(player, tag -> !named || !OWN_REGIONS.contains(tag), players);
            }
        }
        var systems = new ByteArrayOutputStream();
        // The ids of fleets are left out, since two correct processes may hand them out in different orders.
        frames(sim, "Sys").forEach(system -> copy(system, tag -> !tag.contains("Flt"), systems));
        regions.set("players", TypedValues.bytes(players.toByteArray(), inlineMax));
        return regions.set("systems", TypedValues.bytes(systems.toByteArray(), inlineMax));
    }

    private void describe(Frame player, ObjectNode regions) {
        for (Item item : player.children()) {
            if (item instanceof Leaf leaf && leaf.isFourBytes() && OWN_REGIONS.contains(leaf.tag())) {
                regions.set(leaf.tag(), TypedValues.i32(leaf.asInt()));
            }
        }
        ObjectNode fields = TypedValues.object()
                .set("id", TypedValues.i32(PLAYER_ID))
                .set("techTree", process.pointerTo("TechTree"));
        regions.set("player", TypedValues.struct(fields));
    }

    private static void copy(Frame frame, Predicate<String> wantedTag, ByteArrayOutputStream out) {
        for (Item item : frame.children()) {
            if (item instanceof Frame inner) {
                copy(inner, wantedTag, out);
            } else if (item instanceof Leaf leaf && leaf.isFourBytes() && wantedTag.test(leaf.tag())) {
                out.writeBytes(leaf.bytes());
            }
        }
    }

    private static Stream<Frame> frames(List<Item> items, String tag) {
        return items.stream()
                .filter(Frame.class::isInstance)
                .map(Frame.class::cast)
                .filter(frame -> frame.tag().equals(tag));
    }
}
