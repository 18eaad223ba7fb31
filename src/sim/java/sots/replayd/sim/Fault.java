package sots.replayd.sim;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import sots.replayd.store.Refusal;

/** What can go wrong in a turn. docs/simulator.md says what each one does. */
public enum Fault {
    LOST_CLICK,
    LATE_CLICK,
    DOUBLE_END_TURN,
    STRAY_CLICK,
    SLOW_MENU,
    LOST_FOCUS,
    POPUP,
    STALE_AUTOSAVE,
    TORN_SAVE,
    LOCKED_FILE,
    SSH_DROP,
    SSH_STALL,
    MONITOR_ERROR,
    CRASH,
    FLEET_ORDER,
    /** A game that is not deterministic. It is no fault of the lab, so {@code all} leaves it out. */
    NOISY_TURN;

    private static final double DEFAULT_RATE = 0.02;

    /** The name on the command line and in {@code busy.json}. */
    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** Reads {@code NAME[=RATE]} options, where the rate is the chance in a turn. A later one overrides. */
    public static Map<Fault, Double> parse(List<String> options) {
        Map<Fault, Double> rates = new EnumMap<>(Fault.class);
        for (String option : options) {
            String[] parts = option.split("=", 2);
            double rate = parts.length == 1 ? DEFAULT_RATE : rate(option, parts[1].strip());
            named(parts[0].strip()).forEach(fault -> rates.put(fault, rate));
        }
        return rates;
    }

    private static Set<Fault> named(String name) {
        if (name.equalsIgnoreCase("all")) {
            return EnumSet.complementOf(EnumSet.of(NOISY_TURN));
        }
        for (Fault fault : values()) {
            if (fault.label().equalsIgnoreCase(name)) {
                return EnumSet.of(fault);
            }
        }
        throw new Refusal("--fault: there is no fault '" + name + "'; use all, or one of "
                + String.join(", ", Arrays.stream(values()).map(Fault::label).toList()));
    }

    private static double rate(String option, String text) {
        if (text.matches("\\d*\\.?\\d+") && Double.parseDouble(text) <= 1) {
            return Double.parseDouble(text);
        }
        throw new Refusal("--fault " + option + ": the rate must be from 0 to 1, such as 0.05, but is '" + text + "'");
    }
}
