package sots.replayd.shim;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import sots.replayd.store.Json;
import sots.replayd.store.Refusal;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.JsonNode;

/** Sums up a trace in one pass, holding one line at a time. It relies only on the keys that the shim documents. */
public final class TraceReader {
    private static final int LONGEST_QUOTE = 8 << 10;
    private static final int MOST_KEPT = 100;
    private static final int MOST_HOOKS = 10_000;
    private static final Pattern CONTROL_WORD =
            Pattern.compile("(?i) *(?:([1-9]\\d{0,4})(?:\\.0*)?|(?:0x)?0*([0-9a-f]{1,4})h?) *");

    private final Predicate<String> wanted;
    private final Map<String, long[]> counts = new HashMap<>();
    private final Map<String, Trace.FaultRecord> faults = new LinkedHashMap<>();
    private final List<long[]> controlWords = new ArrayList<>();
    private Trace.@Nullable Meta meta;
    private long lines;
    private long invalid;
    private long firstInvalidLine;

    private TraceReader(Predicate<String> wanted) {
        this.wanted = wanted;
    }

    public static Trace read(Path file, Predicate<String> wantedHooks) {
        return read(file, 0, TraceLines.END, wantedHooks);
    }

    /** Each hook's calls in a range of bytes that begins and ends between lines. {@code to} is not part of it. */
    public static SortedMap<String, Trace.Counts> callsBetween(Path file, long from, long to) {
        return read(file, from, to, hook -> true).hooks();
    }

    private static Trace read(Path file, long from, long to, Predicate<String> wantedHooks) {
        TraceReader reader = new TraceReader(wantedHooks);
        TraceLines.split(file, from, to, (buffer, start, length, offset) -> reader.line(buffer, start, length));
        return reader.summary();
    }

    private void line(byte[] buffer, int start, int length) {
        lines++;
        boolean valid;
        try (JsonParser parser = Json.MAPPER.createParser(buffer, start, length)) {
            JsonToken first = parser.nextToken();
            valid = first == null || (first == JsonToken.START_OBJECT && record(parser, buffer, start, length));
        } catch (JacksonException e) {
            valid = false;
        }
        if (!valid && invalid++ == 0) {
            firstInvalidLine = lines;
        }
    }

    private boolean record(JsonParser parser, byte[] buffer, int start, int length) {
        String hook = null;
        boolean diverged = false;
        boolean error = false;
        int controlWord = -1;
        for (String key; (key = parser.nextName()) != null; parser.skipChildren()) {
            JsonToken value = parser.nextToken();
            switch (key) {
                case "hook" -> hook = value == JsonToken.VALUE_STRING ? parser.getString() : null;
                case "diverged" -> diverged = value == JsonToken.VALUE_TRUE;
                case "err" ->
                    error = value != JsonToken.VALUE_NULL
                            && value != JsonToken.VALUE_FALSE
                            && parser.getStringLength() > 0;
                case "fpu_cw" -> controlWord = controlWord(parser);
                default -> {}
            }
        }
        if (parser.nextToken() != null) {
            return false;
        }
        if (hook == null) {
            return meta(Json.MAPPER.readTree(buffer, start, length));
        }
        if (wanted.test(hook)) {
            count(hook, diverged, error, controlWord);
            if ((diverged || error) && faults.size() < MOST_KEPT && !faults.containsKey(hook)) {
                String quote = new String(buffer, start, Math.min(length, LONGEST_QUOTE), UTF_8).strip();
                faults.put(hook, new Trace.FaultRecord(hook, error, quote));
            }
        }
        return true;
    }

    /** -1 for a spelling that is not understood: the rest of the record still counts. */
    private static int controlWord(JsonParser parser) {
        String text = parser.currentToken() == JsonToken.START_OBJECT
                ? parser.<JsonNode>readValueAsTree().path("v").toString().replace("\"", "")
                : parser.getString();
        Matcher word = CONTROL_WORD.matcher(text);
        if (!word.matches()) {
            return -1;
        }
        return word.group(1) != null ? Integer.parseInt(word.group(1)) : Integer.parseInt(word.group(2), 16);
    }

    private boolean meta(JsonNode line) {
        JsonNode record = line.has("meta") ? line.path("meta") : line;
        if (meta != null || !(record.has("build") || record.has("hooks"))) {
            return false;
        }
        JsonNode build = record.path("build");
        meta = new Trace.Meta(
                build.isContainer() ? build.toString() : build.asString(""),
                record.path("exe_sha256").asString(""),
                List.copyOf(record.path("hooks").propertyNames()));
        return true;
    }

    private void count(String hook, boolean diverged, boolean error, int controlWord) {
        long[] tally = counts.computeIfAbsent(hook, _ -> new long[3]);
        if (counts.size() > MOST_HOOKS) {
            throw new Refusal("the trace names more than the limit of " + MOST_HOOKS + " hooks");
        }
        tally[0]++;
        tally[1] += diverged ? 1 : 0;
        tally[2] += error ? 1 : 0;
        if (controlWord < 0 || Trace.isSelfTest(hook)) {
            return;
        }
        int last = controlWords.size() - 1;
        if (last >= 0 && controlWords.get(last)[0] == controlWord) {
            controlWords.get(last)[1]++;
        } else if (last < MOST_KEPT) {
            controlWords.add(new long[] {controlWord, 1});
        }
    }

    private Trace summary() {
        SortedMap<String, Trace.Counts> hooks = new TreeMap<>();
        counts.forEach((hook, tally) -> hooks.put(hook, new Trace.Counts(tally[0], tally[1], tally[2])));
        List<Trace.ControlWord> words = controlWords.stream()
                .map(stretch -> new Trace.ControlWord((int) stretch[0], stretch[1]))
                .toList();
        return new Trace(meta, hooks, List.copyOf(faults.values()), words, invalid, firstInvalidLine);
    }
}
