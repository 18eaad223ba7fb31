package sots.replayd.save;

import java.util.List;

/** Turns items into the bytes of an inflated save, and hands them on a chunk at a time. */
abstract class Encoder {
    private final byte[] chunk = new byte[1 << 13];
    private int filled;

    /** Takes the next {@code length} bytes of the stream. */
    abstract void accept(byte[] bytes, int length);

    final void encode(List<Item> items) {
        putItems(items);
        accept(chunk, filled);
        filled = 0;
    }

    private void putItems(List<Item> items) {
        for (Item item : items) {
            String tag = item.tag();
            putInt(tag.length());
            for (int i = 0; i < tag.length(); i++) {
                put(tag.charAt(i));
            }
            if (item instanceof Frame frame) {
                pad();
                putInt(Wire.BEGIN);
                putItems(frame.children());
                putInt(Wire.END);
            } else {
                putValue((Leaf) item);
                pad();
            }
        }
    }

    private void putValue(Leaf leaf) {
        if (leaf.kind() == Kind.STRING) {
            putInt(leaf.size());
        }
        for (byte value : leaf.bytes()) {
            put(value);
        }
    }

    // A chunk's size is a multiple of 4, so alignment within it is alignment within the stream.
    private void pad() {
        while (filled != Wire.aligned(filled)) {
            put(0);
        }
    }

    private void putInt(int value) {
        put(value);
        put(value >> 8);
        put(value >> 16);
        put(value >> 24);
    }

    private void put(int value) {
        if (filled == chunk.length) {
            accept(chunk, filled);
            filled = 0;
        }
        chunk[filled++] = (byte) value;
    }
}
