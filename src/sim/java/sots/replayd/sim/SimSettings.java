package sots.replayd.sim;

import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import sots.replayd.sim.display.Style;
import sots.replayd.sim.display.Theme;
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
        HelperKind helper,
        Map<Fault, Double> faults,
        long seed,
        boolean qmOverSsh,
        int theme,
        int popupAtTurn,
        Set<Quirk> quirks,
        Set<Trait> traits,
        Listen listen,
        LoadEffects loadEffects) {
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
        traits = Set.copyOf(traits);
    }

    public static SimSettings defaults() {
        return new SimSettings(
                1,
                Double.POSITIVE_INFINITY,
                HelperKind.ONE_SHOT,
                Map.of(),
                0,
                false,
                0,
                0,
                Set.of(),
                Trait.lifelike(),
                new Listen("127.0.0.1", "127.0.0.1"),
                LoadEffects.NONE);
    }

    public SimSettings withVms(int vms) {
        return new SimSettings(
                vms, speed, helper, faults, seed, qmOverSsh, theme, popupAtTurn, quirks, traits, listen, loadEffects);
    }

    public SimSettings withSpeed(double speed) {
        return new SimSettings(
                vms, speed, helper, faults, seed, qmOverSsh, theme, popupAtTurn, quirks, traits, listen, loadEffects);
    }

    public SimSettings withHelper(HelperKind helper) {
        return new SimSettings(
                vms, speed, helper, faults, seed, qmOverSsh, theme, popupAtTurn, quirks, traits, listen, loadEffects);
    }

    public SimSettings withFaults(Map<Fault, Double> faults) {
        return new SimSettings(
                vms, speed, helper, faults, seed, qmOverSsh, theme, popupAtTurn, quirks, traits, listen, loadEffects);
    }

    public SimSettings withSeed(long seed) {
        return new SimSettings(
                vms, speed, helper, faults, seed, qmOverSsh, theme, popupAtTurn, quirks, traits, listen, loadEffects);
    }

    public SimSettings withQmOverSsh(boolean qmOverSsh) {
        return new SimSettings(
                vms, speed, helper, faults, seed, qmOverSsh, theme, popupAtTurn, quirks, traits, listen, loadEffects);
    }

    public SimSettings withTheme(int theme) {
        return new SimSettings(
                vms, speed, helper, faults, seed, qmOverSsh, theme, popupAtTurn, quirks, traits, listen, loadEffects);
    }

    public SimSettings withPopupAtTurn(int popupAtTurn) {
        return new SimSettings(
                vms, speed, helper, faults, seed, qmOverSsh, theme, popupAtTurn, quirks, traits, listen, loadEffects);
    }

    public SimSettings withQuirks(Set<Quirk> quirks) {
        return new SimSettings(
                vms, speed, helper, faults, seed, qmOverSsh, theme, popupAtTurn, quirks, traits, listen, loadEffects);
    }

    public SimSettings withTraits(Set<Trait> traits) {
        return new SimSettings(
                vms, speed, helper, faults, seed, qmOverSsh, theme, popupAtTurn, quirks, traits, listen, loadEffects);
    }

    /** These traits as well as those that it has. */
    public SimSettings with(Trait... more) {
        return withTraits(Stream.concat(traits.stream(), Stream.of(more)).collect(Collectors.toSet()));
    }

    public SimSettings withListen(String address, String advertisedHost) {
        var other = new Listen(address, advertisedHost);
        return new SimSettings(
                vms, speed, helper, faults, seed, qmOverSsh, theme, popupAtTurn, quirks, traits, other, loadEffects);
    }

    /** From that turn on, a turn that is played on gives another state than when it is loaded. */
    public SimSettings withPlayedOnDiffersAt(int turn) {
        return withLoadEffects(new LoadEffects(turn, loadEffects.secondLoadDiffersAt()));
    }

    /** From that turn on, a turn gives another state if a process's second or later load has just loaded it. */
    public SimSettings withSecondLoadDiffersAt(int turn) {
        return withLoadEffects(new LoadEffects(loadEffects.playedOnDiffersAt(), turn));
    }

    private SimSettings withLoadEffects(LoadEffects other) {
        return new SimSettings(
                vms, speed, helper, faults, seed, qmOverSsh, theme, popupAtTurn, quirks, traits, listen, other);
    }

    boolean has(Quirk quirk) {
        return quirks.contains(quirk);
    }

    boolean has(Trait trait) {
        return traits.contains(trait);
    }

    Style style() {
        return new Style(
                new Theme(theme),
                has(Trait.HOVER),
                has(Trait.GLOW) ? time(1600, 110) : Duration.ZERO,
                has(Trait.TRANSLUCENT),
                has(Trait.FADES) ? time(200, 8) : Duration.ZERO,
                has(Trait.SMOOTH_LETTERING),
                has(Trait.STILL_BACKGROUND),
                has(Trait.BARELY_GREYED));
    }

    /** Whether a dialog holds that turn on every attempt. */
    boolean popupAt(int turn) {
        return popupAtTurn > 0 && turn >= popupAtTurn && turn < popupAtTurn + (has(Trait.MOVING_OK) ? 3 : 1);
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
