package sots.replayd.save;

import java.util.List;

/**
 * How much of a save was read, for the report's coverage line. Raw leaves, whose bytes are not interpreted, are counted
 * because they can hide a misreading. A save should have exactly one.
 */
public record Coverage(int inflatedBytes, int leaves, int valueBytes, int rawLeaves) {
    public static Coverage of(Save save) {
        return of(save.items());
    }

    private static Coverage of(List<Item> items) {
        int inflatedBytes = 0;
        int leaves = 0;
        int valueBytes = 0;
        int rawLeaves = 0;
        for (Item item : items) {
            int head = 4 + item.tag().length();
            if (item instanceof Leaf leaf) {
                int value = leaf.size() + (leaf.kind() == Kind.STRING ? 4 : 0);
                inflatedBytes += Wire.aligned(head + value);
                leaves++;
                valueBytes += value;
                rawLeaves += leaf.kind() == Kind.RAW ? 1 : 0;
            } else {
                Coverage inner = of(((Frame) item).children());
                inflatedBytes += Wire.aligned(head) + 4 + inner.inflatedBytes + 4;
                leaves += inner.leaves;
                valueBytes += inner.valueBytes;
                rawLeaves += inner.rawLeaves;
            }
        }
        return new Coverage(inflatedBytes, leaves, valueBytes, rawLeaves);
    }
}
