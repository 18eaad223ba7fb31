package sots.replayd.shim;

import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;

/** The calls of one trace, each as two hashes and a place. They are in arrays, since objects would fill the heap. */
final class CallTable {
    private static final int ROW_BITS = 20;
    private static final long ROW_MASK = (1L << ROW_BITS) - 1;

    private final long[] inputs;
    private final long[] results;
    private final long[] offsets;
    private final int[] lines;
    private final int[] numbers;
    private final Set<Long> dropped = new HashSet<>();

    /** For each call its group and then its row, so that a plain sort keeps each group in the trace's order. */
    private final long[] order;

    private int size;

    /** The capacity must be below 2^20. */
    CallTable(int capacity) {
        inputs = new long[capacity];
        results = new long[capacity];
        offsets = new long[capacity];
        lines = new int[capacity];
        numbers = new int[capacity];
        order = new long[capacity];
    }

    void add(long inputHash, long resultHash, long offset, int line, int number) {
        if (size == inputs.length) {
            dropLargestGroup();
        }
        if (dropped.isEmpty() || !dropped.contains(inputHash >> ROW_BITS)) {
            put(inputHash, resultHash, offset, line, number);
        }
    }

    private void put(long inputHash, long resultHash, long offset, int line, int number) {
        inputs[size] = inputHash;
        results[size] = resultHash;
        offsets[size] = offset;
        lines[size] = line;
        numbers[size] = number;
        order[size] = (inputHash & ~ROW_MASK) | size;
        size++;
    }

    /** Only inputs that repeat very often can fill a table, and they must not crowd out the other calls. */
    private void dropLargestGroup() {
        sort();
        int largest = 0;
        for (int at = 0, most = 0, end; at < size; at = end) {
            end = endOfGroup(at);
            if (end - at > most) {
                most = end - at;
                largest = at;
            }
        }
        long group = group(largest);
        dropped.add(group);
        int rows = size;
        size = 0;
        for (int row = 0; row < rows; row++) {
            if (inputs[row] >> ROW_BITS != group) {
                put(inputs[row], results[row], offsets[row], lines[row], numbers[row]);
            }
        }
    }

    /** Brings calls with the same inputs together. The methods below take a place in that order. */
    void sort() {
        Arrays.sort(order, 0, size);
    }

    int size() {
        return size;
    }

    /** Most of the bits of the inputs' hash. */
    long group(int at) {
        return order[at] >> ROW_BITS;
    }

    int endOfGroup(int at) {
        int end = at + 1;
        while (end < size && group(end) == group(at)) {
            end++;
        }
        return end;
    }

    long inputs(int at) {
        return inputs[row(at)];
    }

    long[] results(int from, int to) {
        long[] part = new long[to - from];
        for (int at = from; at < to; at++) {
            part[at - from] = results[row(at)];
        }
        return part;
    }

    long offset(int at) {
        return offsets[row(at)];
    }

    int line(int at) {
        return lines[row(at)];
    }

    int number(int at) {
        return numbers[row(at)];
    }

    private int row(int at) {
        return (int) (order[at] & ROW_MASK);
    }
}
