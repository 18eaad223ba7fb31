package sots.replayd.sim;

import java.time.Duration;
import java.util.Map;
import java.util.Set;
import sots.replayd.store.Refusal;

/**
 * How a simulated lab behaves.
 *
 * @param speed 1 takes the real lab's times, and infinity takes none
 * @param faults the chance of each fault in a turn
 * @param popupAtTurn the turn that always raises a dialog, or 0
 */
public record SimSettings(
        int vms,
        double speed,
        Helper helper,
        Map<Fault, Double> faults,
        long seed,
        boolean qmOverSsh,
        int theme,
        int popupAtTurn,
        Set<Quirk> quirks,
        Listen listen) {
    private static final int MAX_VMS = 32;

    /** The address that the SSH servers bind, and the name under which {@code lab.yml} gives it. */
    public record Listen(String address, String advertisedHost) {}

    public SimSettings {
        if (vms < 1 || vms > MAX_VMS) {
            throw new Refusal("--vms must be from 1 to " + MAX_VMS + ", but is " + vms);
        }
        if (Double.isNaN(speed) || speed <= 0) {
            throw new Refusal("--speed must be above 0, where 1 is the real lab's, but is " + speed);
        }
        faults = Map.copyOf(faults);
        quirks = Set.copyOf(quirks);
    }

    public static SimSettings defaults() {
        return new SimSettings(
                1,
                Double.POSITIVE_INFINITY,
                Helper.ONE_SHOT,
                Map.of(),
                0,
                false,
                0,
                0,
                Set.of(),
                new Listen("127.0.0.1", "127.0.0.1"));
    }

    public SimSettings withVms(int vms) {
        return new SimSettings(vms, speed, helper, faults, seed, qmOverSsh, theme, popupAtTurn, quirks, listen);
    }

    public SimSettings withSpeed(double speed) {
        return new SimSettings(vms, speed, helper, faults, seed, qmOverSsh, theme, popupAtTurn, quirks, listen);
    }

    public SimSettings withHelper(Helper helper) {
        return new SimSettings(vms, speed, helper, faults, seed, qmOverSsh, theme, popupAtTurn, quirks, listen);
    }

    public SimSettings withFaults(Map<Fault, Double> faults) {
        return new SimSettings(vms, speed, helper, faults, seed, qmOverSsh, theme, popupAtTurn, quirks, listen);
    }

    public SimSettings withSeed(long seed) {
        return new SimSettings(vms, speed, helper, faults, seed, qmOverSsh, theme, popupAtTurn, quirks, listen);
    }

    public SimSettings withQmOverSsh(boolean qmOverSsh) {
        return new SimSettings(vms, speed, helper, faults, seed, qmOverSsh, theme, popupAtTurn, quirks, listen);
    }

    public SimSettings withTheme(int theme) {
        return new SimSettings(vms, speed, helper, faults, seed, qmOverSsh, theme, popupAtTurn, quirks, listen);
    }

    public SimSettings withPopupAtTurn(int popupAtTurn) {
        return new SimSettings(vms, speed, helper, faults, seed, qmOverSsh, theme, popupAtTurn, quirks, listen);
    }

    public SimSettings withQuirks(Set<Quirk> quirks) {
        return new SimSettings(vms, speed, helper, faults, seed, qmOverSsh, theme, popupAtTurn, quirks, listen);
    }

    public SimSettings withListen(String address, String advertisedHost) {
        var other = new Listen(address, advertisedHost);
        return new SimSettings(vms, speed, helper, faults, seed, qmOverSsh, theme, popupAtTurn, quirks, other);
    }

    boolean has(Quirk quirk) {
        return quirks.contains(quirk);
    }

    /** How long something takes here that takes {@code millis} in the real lab. */
    Duration time(long millis) {
        return time(millis, 0);
    }

    /** The same, for what must last at least {@code floorMillis} to be noticed at all. */
    Duration time(long millis, long floorMillis) {
        return Duration.ofNanos((long) (Math.max(millis / speed, (double) floorMillis) * 1e6));
    }

    void sleep(long millis) throws InterruptedException {
        Thread.sleep(time(millis).toMillis());
    }
}
