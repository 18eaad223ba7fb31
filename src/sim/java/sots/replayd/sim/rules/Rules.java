package sots.replayd.sim.rules;

import static sots.replayd.sim.rules.Draft.frame;

import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import sots.replayd.save.Frame;
import sots.replayd.save.Leaf;
import sots.replayd.save.Save;

/** Loading a save and playing a turn. Only tags that real saves are known to spell so are relied on. */
public final class Rules {
    /** The x87 control word of the game: 53 bits, round to nearest. */
    public static final int STOCK_CONTROL_WORD = 0x127f;

    private static final int TURN_TAKEN = 4;
    private static final int EVENT_TURNS_KEPT = 6;

    private Rules() {}

    /** Loading resets every player's Status, and the derived Summary.Checksum follows. */
    public static Save load(Save save) {
        return withStatus(save, 0);
    }

    /** The state after End Turn. A {@code fleetOrder} other than 0 gives the new fleets each other's ids. */
    public static Save play(Save before, int controlWord, int fleetOrder) {
        int turn = before.turn() + 1;
        var random = new Random(turn);
        Save advanced = Draft.edit(withStatus(before, TURN_TAKEN), save -> {
            save.in("Sim", sim -> {
                sim.in("RNG", rng -> advance(rng, random, turn));
                sim.inEach("Player", (player, n) -> govern(player, turn, random));
                sim.inEach("Sys", (system, n) -> repair(system, random));
                sim.in("Flt", fleet -> fleet.in("Pos", position -> drift(position, controlWord, random)));
            });
            save.in("Summary", summary -> {
                summary.add("Turn", 1);
                summary.add("Checksum", random.nextInt());
            });
            if ((controlWord & 0x300) == 0) {
                loseSinglePrecision(save);
            }
        });
        return Fleets.muster(before, advanced, fleetOrder);
    }

    /** The first player's savings move: what a stray click or a noisy game does. */
    public static Save spend(Save save, int amount) {
        return Draft.edit(save, top -> top.in("Sim", sim -> sim.in("Player", player -> player.add("Sav", -amount))));
    }

    /** As in the lab's saves, only the first two and the last two players ever have a Status. */
    private static Save withStatus(Save save, int status) {
        var moved = new AtomicInteger();
        return Draft.edit(save, top -> {
            top.in("Sim", sim -> {
                int players = sim.frames("Player").length;
                sim.inEach(
                        "Player",
                        (player, n) -> player.change("Status", 0, old -> {
                            int now = n < 2 || n >= players - 2 ? status : 0;
                            moved.addAndGet(now - old);
                            return now;
                        }));
            });
            top.in("Summary", summary -> summary.add("Checksum", moved.get()));
        });
    }

    /** The saved generator seeds the turn, and the turn leaves a new one. */
    private static void advance(Draft rng, Random random, int turn) {
        rng.items().replaceAll(item -> {
            if (!(item instanceof Leaf leaf) || leaf.size() <= Long.BYTES) {
                return item;
            }
            byte[] state = leaf.bytes();
            random.setSeed(Arrays.hashCode(state) * 31L + turn);
            random.nextBytes(state);
            return Leaf.ofRaw(leaf.tag(), state);
        });
    }

    private static void govern(Draft player, int turn, Random random) {
        if (player.get("Status") != TURN_TAKEN) {
            return;
        }
        player.add("Sav", 20_000 + random.nextInt(50_000) - player.get("Maint"));
        player.in("TechTree", tree -> tree.change("TResDone", turn / 8, done -> done + 1000 + random.nextInt(2000)));
        player.in("Events", events -> {
            Frame news = event(turn, events.get("EvNxID"));
            events.add("EvNxID", 1);
            events.in(
                    "Events",
                    byTurn -> byTurn.inList(".", 1, turns -> {
                        if (turns.size() >= EVENT_TURNS_KEPT) {
                            turns.remove(0);
                        }
                        turns.add(news);
                    }));
        });
    }

    private static Frame event(int turn, int id) {
        Leaf nowhere = Leaf.ofFloat(".", Float.MAX_VALUE);
        Frame event = frame(
                ".",
                Leaf.ofInt("EvEID", id),
                Leaf.ofText("EvDsc", "Budget"),
                Leaf.ofText("EvMsg", "The accounts of turn " + turn + " are closed."),
                Leaf.ofText("EvImg", "budget"),
                Leaf.ofInt("EvLoc", 0),
                frame("EvPos", nowhere, nowhere, nowhere),
                Leaf.ofInt("EvAct", 0),
                Leaf.ofInt("EvCID", 0));
        return frame(".", Leaf.ofInt("EvTurn", turn), frame("Events", Leaf.ofInt(".", 1), event));
    }

    private static void repair(Draft system, Random random) {
        if (system.get("PID") != 0) {
            float growth = 40f * (10 + random.nextInt(5));
            system.addFloat("RepCur", 0, growth);
            system.addFloat("RepMax", 0, growth);
        }
    }

    /** Any rounding but to nearest shows here, as one ULP in two coordinates. */
    private static void drift(Draft position, int controlWord, Random random) {
        for (int axis = 0; axis <= 2; axis += 2) {
            position.addFloat(".", axis, random.nextFloat() - 0.5f);
            position.change(".", axis, bits -> {
                float nearest = Float.intBitsToFloat(bits);
                return Float.floatToIntBits(
                        switch ((controlWord >> 10) & 3) {
                            case 1 -> Math.nextDown(nearest);
                            case 2 -> Math.nextUp(nearest);
                            case 3 -> Math.nextAfter(nearest, 0);
                            default -> nearest;
                        });
            });
        }
    }

    /** 24-bit precision shows in one population count. */
    private static void loseSinglePrecision(Draft save) {
        var done = new AtomicBoolean();
        save.in("Sim", sim -> sim.inEach("Sys", (system, n) -> system.in("Pop2", pops -> miscount(pops, done))));
        save.in("Summary", summary -> summary.add("Checksum", 2));
    }

    private static void miscount(Draft pops, AtomicBoolean done) {
        pops.in(
                "PopG",
                group -> group.items()
                        .replaceAll(
                                item -> item instanceof Leaf leaf && leaf.tag().equals("PopC") && !done.getAndSet(true)
                                        ? Leaf.ofLong("PopC", leaf.asLong() + 2)
                                        : item));
    }
}
