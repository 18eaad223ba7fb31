package sots.replayd.shim;

import java.util.Arrays;

/** The values that one field took in one process, in a fixed space and whatever their order. */
final class ValueSample {
    private static final int KEPT = 8;

    /** The lowest hashes, in order. Two processes thereby keep the same values, if they have them. */
    private final int[] lowest = new int[KEPT];

    private long count;
    private long sum;

    ValueSample() {
        Arrays.fill(lowest, Integer.MAX_VALUE);
    }

    void add(long hash) {
        count++;
        sum += hash;
        int value = (int) hash;
        if (value >= lowest[KEPT - 1]) {
            return;
        }
        int place = 0;
        while (lowest[place] < value) {
            place++;
        }
        if (lowest[place] != value) {
            System.arraycopy(lowest, place, lowest, place + 1, KEPT - 1 - place);
            lowest[place] = value;
        }
    }

    /** A process that called the hook more often may have seen more values, and that alone is no difference. */
    boolean differsFrom(ValueSample other) {
        return count == other.count ? sum != other.sum : !covers(other) && !other.covers(this);
    }

    /** Values above those kept cannot be checked, so at least one must be seen in both. */
    private boolean covers(ValueSample other) {
        return Arrays.binarySearch(lowest, other.lowest[0]) >= 0
                && Arrays.stream(other.lowest)
                        .allMatch(value -> value >= lowest[KEPT - 1] || Arrays.binarySearch(lowest, value) >= 0);
    }
}
