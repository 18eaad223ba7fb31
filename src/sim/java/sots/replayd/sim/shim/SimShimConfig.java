package sots.replayd.sim.shim;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/** {@code shim.cfg} as the shim reads it: unknown keys are passed over, and unusable values are logged and ignored. */
final class SimShimConfig {
    private static final String MODES = "off|trace|compare|replace";
    private static final Map<String, String> USABLE = Map.of(
            "hooks", MODES,
            "trace.path", ".+",
            "trace.inline_max", "\\d{1,9}",
            "trace.flush", "always|lazy",
            "fpu.force", "off|0[xX]\\p{XDigit}{1,4}",
            "fpu.sample_ticks", "on|off");

    private final Map<String, String> values = new HashMap<>();
    private final List<String> rejected;
    private final List<String> rejections = new ArrayList<>();

    /** @param rejected keys that this build takes no value for */
    SimShimConfig(String text, List<String> rejected) {
        this.rejected = rejected;
        text.lines()
                .map(line -> line.replaceFirst("#.*", "").split("=", 2))
                .filter(pair -> pair.length == 2)
                .forEach(pair -> set(pair[0].strip(), pair[1].strip()));
    }

    List<String> rejections() {
        return rejections;
    }

    String defaultMode() {
        return values.getOrDefault("hooks", "trace");
    }

    String mode(String hook) {
        return values.getOrDefault("hook." + hook, defaultMode());
    }

    boolean allAre(String modes, List<String> hooks) {
        return hooks.stream().allMatch(hook -> mode(hook).matches(modes));
    }

    String tracePath() {
        return values.getOrDefault("trace.path", "C:\\SOTS\\shim.trace.jsonl");
    }

    int inlineMax() {
        return Integer.parseInt(values.getOrDefault("trace.inline_max", "256"));
    }

    boolean lazy() {
        return "lazy".equals(values.get("trace.flush"));
    }

    boolean samplesTicks() {
        return !"off".equals(values.get("fpu.sample_ticks"));
    }

    OptionalInt forcedControlWord() {
        String word = values.getOrDefault("fpu.force", "off");
        return word.equals("off") ? OptionalInt.empty() : OptionalInt.of(Integer.decode(word));
    }

    private void set(String key, String value) {
        String usable = key.startsWith("hook.") ? MODES : USABLE.getOrDefault(key, ".*");
        if (rejected.contains(key)) {
            rejections.add("config: " + key + "=" + value + " rejected (not in this build)");
        } else if (value.matches(usable)) {
            values.put(key, value);
        } else {
            rejections.add("config: " + key + "=" + value + " rejected (expected " + usable + ")");
        }
    }
}
