package sots.replayd.shim;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import sots.replayd.store.Refusal;
import sots.replayd.store.UserFiles;

/** A parsed shim.cfg. Documented keys are checked and spelled as the shim expects; others pass through. */
public record ShimConfig(@JsonValue Map<String, String> entries) {
    public static final ShimConfig EMPTY = new ShimConfig(Map.of());

    private static final String HOOK = "hook.";
    private static final String MODES = "off|trace|compare|replace";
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
            put(changed, "shim.cfg", key.strip(), value.strip());
        });
        return new ShimConfig(changed);
    }

    public ShimConfig with(Collection<String> hooks, Mode mode) {
        return with(new TreeMap<>(hooks.stream().collect(Collectors.toMap(hook -> HOOK + hook, hook -> mode.word()))));
    }

    private static void put(Map<String, String> entries, String where, String key, String value) {
        String lowerKey = key.toLowerCase(Locale.ROOT);
        boolean override = lowerKey.startsWith(HOOK);
        Rule rule = RULES.get(override ? "hooks" : lowerKey);
        if (rule == null) {
            entries.put(lowerKey.equals("trace.path") ? lowerKey : key, value);
            return;
        }
        String word = value.toLowerCase(Locale.ROOT);
        if (!word.matches(rule.pattern())) {
            throw new Refusal(where + ": " + key + " must be " + rule.expected() + "; found \"" + value + "\"");
        }
        entries.put(override ? HOOK + key.substring(HOOK.length()) : lowerKey, word);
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
