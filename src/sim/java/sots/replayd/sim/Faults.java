package sots.replayd.sim;

import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;

/** Decides which faults strike one VM. Each VM has its own stream of chance, so that a seed replays. */
final class Faults {
    private static final int CLICKS_IN_A_TURN = 10;

    private record Order(Fault fault, int turn) {}

    private final int vm;
    private final Map<Fault, Double> rates;
    private final Allowance allowance;
    private final GameActivity activity;
    private final SplittableRandom random;
    private final Map<Order, Integer> ordered = new HashMap<>();

    Faults(int vm, SimSettings settings, Allowance allowance, GameActivity activity) {
        this.vm = vm;
        this.rates = settings.faults();
        this.allowance = allowance;
        this.activity = activity;
        this.random = new SplittableRandom(settings.seed() * 1000 + vm);
    }

    synchronized void order(Fault fault, int turn, int times) {
        ordered.merge(new Order(fault, turn), times, Integer::sum);
    }

    /** For a fault that has one opening in an attempt. */
    synchronized boolean strikes(Fault fault, int turn) {
        return counted(fault, isOrdered(fault, turn) || byChance(fault, turn, 1));
    }

    /** For a fault that any click can set off. An ordered one waits for End Turn, where it does the most harm. */
    synchronized boolean strikesClick(Fault fault, int turn, boolean endTurn) {
        return counted(fault, (endTurn && isOrdered(fault, turn)) || byChance(fault, turn, CLICKS_IN_A_TURN));
    }

    /** A number from 1 to {@code most}. */
    synchronized int roll(int most) {
        return 1 + random.nextInt(most);
    }

    void played(int turn) {
        allowance.played(vm, turn);
    }

    private boolean isOrdered(Fault fault, int turn) {
        var order = new Order(fault, turn);
        int left = ordered.getOrDefault(order, 0);
        if (left > 0) {
            ordered.put(order, left - 1);
        }
        return left > 0;
    }

    private boolean byChance(Fault fault, int turn, int openings) {
        double chance = 1 - Math.pow(1 - rates.getOrDefault(fault, 0.0), 1.0 / openings);
        return random.nextDouble() < chance && (fault == Fault.NOISY_TURN || allowance.take(turn));
    }

    private boolean counted(Fault fault, boolean strikes) {
        if (strikes) {
            activity.struck(fault);
        }
        return strikes;
    }
}
