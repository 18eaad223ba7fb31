package sots.replayd.shim;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One call's arguments and results as text, short enough for a report. */
final class CallText {
    private static final int MOST_ARGS = 8;
    private static final int MOST_FIELDS = 10;
    private static final int LONGEST_VALUE = 48;

    private final Map<CallField, StringBuilder> args = new LinkedHashMap<>();
    private final Map<CallField, StringBuilder> results = new LinkedHashMap<>();

    void read(CallRecord call, CallRecord.Roots roots) {
        call.args(roots, into(args, call));
        call.values(roots, (field, token) -> {}, into(results, call));
    }

    private static CallRecord.Values into(Map<CallField, StringBuilder> values, CallRecord call) {
        return (field, token) -> {
            if (field.isEvidence()) {
                StringBuilder text = values.computeIfAbsent(field, _ -> new StringBuilder(0));
                text.append(text.isEmpty() ? "" : ", ").append(call.text(token));
            }
        };
    }

    List<String> args() {
        return args.entrySet().stream()
                .limit(MOST_ARGS)
                .map(arg -> arg.getKey().path().replaceFirst("^args\\.", "") + ": "
                        + cut(arg.getValue().toString(), 0))
                .toList();
    }

    List<Suspect.FieldChange> changesFrom(CallText original) {
        return Stream.concat(original.results.keySet().stream(), results.keySet().stream())
                .distinct()
                .filter(field -> !Objects.equals(original.result(field), result(field)))
                .limit(MOST_FIELDS)
                .map(field -> change(field.path(), original.result(field), result(field)))
                .toList();
    }

    private @Nullable String result(CallField field) {
        StringBuilder text = results.get(field);
        return text == null ? null : text.toString();
    }

    private static Suspect.FieldChange change(String path, @Nullable String original, @Nullable String ours) {
        int difference =
                original == null || ours == null ? 0 : Arrays.mismatch(original.toCharArray(), ours.toCharArray());
        // Two long values would look alike if they were cut before their difference.
        int from = difference < LONGEST_VALUE ? 0 : difference - LONGEST_VALUE / 4;
        String a = original == null ? null : cut(original, from);
        String b = ours == null ? null : cut(ours, from);
        return new Suspect.FieldChange(
                path, a, b, path + ": " + (a == null ? "(none)" : a) + " -> " + (b == null ? "(none)" : b));
    }

    private static String cut(String value, int from) {
        int to = Math.min(value.length(), from + LONGEST_VALUE);
        return (from > 0 ? "..." : "") + value.substring(from, to) + (to < value.length() ? "..." : "");
    }
}
