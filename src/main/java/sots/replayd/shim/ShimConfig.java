package sots.replayd.shim;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import sots.replayd.store.Refusal;
import sots.replayd.store.UserFiles;

/** A parsed shim.cfg. Documented keys are checked and spelled as the shim expects; others pass through. */
public record ShimConfig(@JsonValue Map<String, String> entries) {
    public static final ShimConfig EMPTY = new ShimConfig(Map.of());

    static final String MODES = "off|trace|compare|replace";

    private static final String HOOK = "hook.";
    private static final Map<String, String> DEFAULTS = Map.of("fpu.force", "off", "fpu.sample_ticks", "on");
    private static final Map<String, Rule> RULES = Map.of(
            "hooks", new Rule(MODES, "off, trace, compare or replace"),
            "trace.inline_max", new Rule("\\d{1,9}", "a number of bytes"),
            "trace.flush", new Rule("always|lazy", "always or lazy"),
            "fpu.force", new Rule("off|0x[0-9a-f]{1,4}", "off, or a 16-bit control word such as 0x127f"),
            "fpu.sample_ticks", new Rule("on|off", "on or off"));

    private record Rule(String pattern, String expected) {}

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public ShimConfig {
        entries = Collections.unmodifiableMap(new LinkedHashMap<>(entries));
    }

    public static ShimConfig parse(String name, byte[] file) {
        if (file.length > 1 << 20) {
            throw new Refusal(name + ": larger than the limit of 1 MB for a shim.cfg");
        }
        Map<String, String> entries = new LinkedHashMap<>();
        List<String> lines = UserFiles.text(name, file).lines().toList();
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i).replaceFirst("#.*", "").strip();
            if (line.isEmpty()) {
                continue;
            }
            String where = name + ":" + (i + 1);
            int equals = line.indexOf('=');
            if (equals < 1) {
                throw new Refusal(where + ": expected key=value, found \"" + line + "\"");
            }
            put(
                    entries,
                    where,
                    line.substring(0, equals).strip(),
                    line.substring(equals + 1).strip());
        }
        return new ShimConfig(entries);
    }

    public ShimConfig with(String key, String value) {
        return with(Map.of(key, value));
    }

    public ShimConfig with(Map<String, String> settings) {
        Map<String, String> changed = new LinkedHashMap<>(entries);
        settings.forEach((key, value) -> {
            if (!key.matches("[^=#\\p{Cntrl}]+") || !value.matches("[^#\\p{Cntrl}]*")) {
                throw new Refusal("a shim.cfg setting is one line, key=value, with no #");
            }
            put(changed, "--set", key.strip(), value.strip());
        });
        return new ShimConfig(changed);
    }

    public ShimConfig with(Collection<String> hooks, Mode mode) {
        return with(new TreeMap<>(hooks.stream().collect(Collectors.toMap(hook -> HOOK + hook, hook -> mode.word()))));
    }

    private static void put(Map<String, String> entries, String where, String key, String value) {
        String lowerKey = key.toLowerCase(Locale.ROOT);
        boolean override = lowerKey.startsWith(HOOK) && key.length() > HOOK.length();
        Rule rule = RULES.get(override ? "hooks" : lowerKey);
        if (rule == null) {
            Optional<String> meant = isDocumented(key) ? Optional.empty() : KeySpelling.likelyMeant(key, value);
            if (meant.isPresent()) {
                throw new Refusal(
                        where + ": the shim would ignore the key " + key + "; did you mean " + meant.get() + "?");
            }
            entries.put(lowerKey.equals("trace.path") ? lowerKey : key, value);
            return;
        }
        String word = value.toLowerCase(Locale.ROOT);
        if (!word.matches(rule.pattern())) {
            throw new Refusal(where + ": " + key + " must be " + rule.expected() + "; found \"" + value + "\"");
        }
        entries.put(override ? HOOK + key.substring(HOOK.length()) : lowerKey, word);
    }

    public static boolean isDocumented(String key) {
        String lowerKey = key.toLowerCase(Locale.ROOT);
        return KeySpelling.DOCUMENTED.contains(lowerKey) || (lowerKey.startsWith(HOOK) && key.length() > HOOK.length());
    }

    /**
     * A copy that takes from the chain's configuration any missing key that may change how the game plays, such as a
     * pinned seed.
     */
    public ShimConfig inheriting(ShimConfig chains) {
        Map<String, String> all = new LinkedHashMap<>(entries);
        chains.gameSettings().forEach(all::putIfAbsent);
        return new ShimConfig(all);
    }

    /** Describes the keys that may change how the game plays and that differ from the chain's. */
    public Optional<String> differenceFrom(ShimConfig chains) {
        List<String> differing = new ArrayList<>();
        for (String key : new TreeSet<>(inheriting(chains).gameSettings().keySet())) {
            if (!valueOf(key).equals(chains.valueOf(key))) {
                differing.add(key + " is " + valueOf(key) + " here, and was " + chains.valueOf(key) + " for the chain");
            }
        }
        if (isOff() != chains.isOff() && forcedControlWord().isPresent()) {
            differing.add(
                    "fpu.force does nothing under hooks=off, which " + (isOff() ? "is set here" : "the chain had"));
        }
        return differing.stream().reduce((a, b) -> a + "; " + b);
    }

    private String valueOf(String key) {
        return entries.getOrDefault(key, DEFAULTS.getOrDefault(key, "not set"));
    }

    private Map<String, String> gameSettings() {
        Map<String, String> settings = new LinkedHashMap<>(entries);
        settings.keySet()
                .removeIf(key -> isMode(key) || key.toLowerCase(Locale.ROOT).startsWith("trace."));
        return settings;
    }

    private static boolean isMode(String key) {
        return key.equals("hooks") || key.startsWith(HOOK);
    }

    /** Such as "hooks=trace, 2 replaced". */
    public String modes() {
        StringBuilder words = new StringBuilder("hooks=" + mode("").word());
        for (Mode mode : List.of(Mode.REPLACE, Mode.COMPARE)) {
            long count = overriddenToRunNewCode().stream()
                    .filter(hook -> mode(hook) == mode)
                    .count();
            words.append(count == 0 || mode == mode("") ? "" : ", " + count + " " + mode.participle());
        }
        return words.toString();
    }

    /** Whether it says {@code hooks=off}. The shim then installs nothing, and writes no trace. */
    public boolean isOff() {
        return mode("") == Mode.OFF;
    }

    public boolean replacesAnyHook() {
        return mode("") == Mode.REPLACE
                || overriddenToRunNewCode().stream().anyMatch(hook -> mode(hook) == Mode.REPLACE);
    }

    /** The file as it is installed. The game is ended by force, so a lazily flushed trace would lose its tail. */
    public byte[] deployed() {
        return with("trace.flush", "always").text();
    }

    public byte[] text() {
        StringBuilder text = new StringBuilder();
        entries.forEach((key, value) -> text.append(key + "=" + value + "\r\n"));
        return text.toString().getBytes(UTF_8);
    }

    public boolean flushesLazily() {
        return "lazy".equals(entries.get("trace.flush"));
    }

    public String tracePath() {
        String named = entries.getOrDefault("trace.path", "");
        return named.isEmpty() ? "shim.trace.jsonl" : named;
    }

    public Optional<Integer> forcedControlWord() {
        return Optional.ofNullable(entries.get("fpu.force"))
                .filter(word -> !word.equals("off"))
                .map(Integer::decode);
    }

    public Mode mode(String hook) {
        String word = entries.getOrDefault(HOOK + hook, entries.getOrDefault("hooks", "trace"));
        return Mode.valueOf(word.toUpperCase(Locale.ROOT));
    }

    /** The hooks that have a line of their own that sets them to replace or compare. */
    public List<String> overriddenToRunNewCode() {
        return entries.keySet().stream()
                .filter(key -> key.startsWith(HOOK))
                .map(key -> key.substring(HOOK.length()))
                .filter(this::tests)
                .toList();
    }

    /** Whether a call of this hook exercises the lab's new code. The shim's self-test does not. */
    public boolean tests(String hook) {
        return mode(hook).runsNewCode() && !Trace.isSelfTest(hook);
    }

    public boolean testsAnyHook() {
        return mode("").runsNewCode() || !overriddenToRunNewCode().isEmpty();
    }
}
