package sots.replayd.shim;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a trace, or one attempt's part of it, says.
 *
 * @param meta the first line; null if the file is no trace
 * @param faults the first few records that logged {@code diverged} or {@code err}, one for each hook
 * @param controlWords the x87 control words of the records, in order, with repeats counted
 * @param invalid how many lines were not records
 */
public record Trace(
        @Nullable Meta meta,
        SortedMap<String, Counts> hooks,
        List<FaultRecord> faults,
        List<ControlWord> controlWords,
        long invalid,
        long firstInvalidLine) {

    public record Meta(String build, String exeSha256, List<String> hooks) {}

    public record Counts(long calls, long diverged, long errors) {
        public static final Counts NONE = new Counts(0, 0, 0);

        /** Each hook's counts over several turns. */
        public static SortedMap<String, Counts> totals(Stream<Map<String, Counts>> turns) {
            SortedMap<String, Counts> totals = new TreeMap<>();
            turns.forEach(turn -> turn.forEach((hook, counts) -> totals.merge(hook, counts, Counts::plus)));
            return totals;
        }

        public Counts plus(Counts other) {
            return new Counts(calls + other.calls, diverged + other.diverged, errors + other.errors);
        }
    }

    /** A record that failed, as the shim wrote it. */
    public record FaultRecord(String hook, boolean error, String record) {}

    public record ControlWord(int word, long records) {
        @Override
        public String toString() {
            return String.format(Locale.ROOT, "0x%04x x%d", word, records);
        }
    }

    public static boolean isSelfTest(String hook) {
        return hook.startsWith("Shim::SelfTest::");
    }

    public boolean called(String hook) {
        return hooks.containsKey(hook);
    }

    public Trace withFaults(List<FaultRecord> others) {
        return new Trace(meta, hooks, others, controlWords, invalid, firstInvalidLine);
    }

    /**
     * Whether a forced x87 control word held through the turn. The shim sets it in two places, and the game resets it
     * between them and after the turn. So it must show in one or two unbroken runs of records, and in most records from
     * its first on.
     */
    public boolean held(int word) {
        List<ControlWord> since = controlWords.stream()
                .dropWhile(stretch -> stretch.word() != word)
                .toList();
        List<ControlWord> forced =
                since.stream().filter(stretch -> stretch.word() == word).toList();
        return forced.size() <= 2 && 2 * records(forced) > records(since);
    }

    private static long records(List<ControlWord> stretches) {
        return stretches.stream().mapToLong(ControlWord::records).sum();
    }
}
