package sots.replayd.shim;

import java.util.Arrays;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Finds the build's calls that have the inputs of a call of the control, and other results. Calls are paired by their
 * inputs and not by their place, since threads, frames and new code all change which calls are made, and when.
 */
final class CallPairing {
    private static final int MOST_KEPT = 20_000;

    /** A call of the build, and where the control's call begins in its trace. */
    record DifferingCall(int line, int number, long controlOffset) {}

    private interface Pairs {
        void add(int ours, int original);
    }

    private final NavigableMap<Long, DifferingCall> earliest = new TreeMap<>();

    /** The earliest mismatches, by their offset in the build's trace. */
    NavigableMap<Long, DifferingCall> mismatches() {
        return earliest;
    }

    void compare(CallTable build, CallTable control) {
        build.sort();
        control.sort();
        for (int b = 0, c = 0; b < build.size() && c < control.size(); ) {
            int order = Long.compare(build.group(b), control.group(c));
            if (order == 0) {
                compareGroup(build, b, control, c);
            }
            b = order <= 0 ? build.endOfGroup(b) : b;
            c = order >= 0 ? control.endOfGroup(c) : c;
        }
    }

    private void compareGroup(CallTable build, int b, CallTable control, int c) {
        long[] ours = build.results(b, build.endOfGroup(b));
        long[] originals = control.results(c, control.endOfGroup(c));
        if (Arrays.equals(ours, originals)) {
            return;
        }
        pair(ours, originals, (i, j) -> {
            if (build.inputs(b + i) == control.inputs(c + j)) {
                earliest.put(
                        build.offset(b + i),
                        new DifferingCall(build.line(b + i), build.number(b + i), control.offset(c + j)));
                if (earliest.size() > MOST_KEPT) {
                    earliest.pollLastEntry();
                }
            }
        });
    }

    /**
     * Equal inputs may rightly give several results, since a hook can read what it does not declare. So a result that
     * only the build has is paired with one that only the control has. Failing that, it is paired with the control's
     * call at its place, if the original gave one answer to several calls.
     */
    private static void pair(long[] ours, long[] originals, Pairs pairs) {
        long[] oursSorted = sorted(ours);
        long[] originalsSorted = sorted(originals);
        boolean steady = originals.length > 1 && originalsSorted[0] == originalsSorted[originals.length - 1];
        int j = 0;
        for (int i = 0; i < ours.length; i++) {
            if (!isSurplus(i, ours, originals, oursSorted, originalsSorted)) {
                continue;
            }
            while (j < originals.length && !isSurplus(j, originals, ours, originalsSorted, oursSorted)) {
                j++;
            }
            if (j < originals.length) {
                pairs.add(i, j++);
            } else if (steady && i < originals.length) {
                pairs.add(i, i);
            }
        }
    }

    /** How often a result comes means something only if both made as many calls. */
    private static boolean isSurplus(int at, long[] own, long[] other, long[] ownSorted, long[] otherSorted) {
        long result = own[at];
        if (own.length != other.length) {
            return count(otherSorted, result) == 0;
        }
        return result != other[at] && count(ownSorted, result) > count(otherSorted, result);
    }

    private static long[] sorted(long[] values) {
        long[] copy = values.clone();
        Arrays.sort(copy);
        return copy;
    }

    private static int count(long[] sorted, long value) {
        return below(sorted, value + 1) - below(sorted, value);
    }

    private static int below(long[] sorted, long value) {
        int low = 0;
        for (int high = sorted.length; low < high; ) {
            int middle = (low + high) >>> 1;
            if (sorted[middle] < value) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
