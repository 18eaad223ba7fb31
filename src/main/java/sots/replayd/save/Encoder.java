package sots.replayd.save;

import java.util.List;

/** Turns items into the bytes of an inflated save, and hands them on a chunk at a time. */
abstract class Encoder {
    private static final int FULL = 1 << 13;

    // The slack holds a tag with its number or marker, so that those need no check for room.
    private final byte[] chunk = new byte[FULL + 2 * Wire.LONGEST_TAG];
    private int filled;

    /** Takes the next {@code length} bytes of the stream. */
    abstract void accept(byte[] bytes, int length);

    final void encode(List<Item> items) {
        putItems(items);
        accept(chunk, filled);
        filled = 0;
    }

    private void putItems(List<Item> items) {
        for (int at = 0; at < items.size(); at++) {
            Item item = items.get(at);
            flushIfFull();
            String tag = item.tag();
            putInt(tag.length());
            for (int i = 0; i < tag.length(); i++) {
                chunk[filled++] = (byte) tag.charAt(i);
            }
            if (item instanceof Frame frame) {
                pad();
                putInt(Wire.BEGIN);
                putItems(frame.children());
                flushIfFull();
                putInt(Wire.END);
            } else {
                putValue((Leaf) item);
                pad();
            }
        }
    }

    private void putValue(Leaf leaf) {
        if (leaf.isFourBytes()) {
            putInt(leaf.asInt());
            return;
        }
        if (leaf.kind() == Kind.STRING) {
            putInt(leaf.size());
        }
        for (byte value : leaf.bytes()) {
            flushIfFull();
            chunk[filled++] = value;
        }
    }

    // A chunk's size is a multiple of 4, so alignment within it is alignment within the stream.
    private void pad() {
        while (filled != Wire.aligned(filled)) {
            chunk[filled++] = 0;
        }
    }

    private void putInt(int value) {
        chunk[filled] = (byte) value;
        chunk[filled + 1] = (byte) (value >> 8);
        chunk[filled + 2] = (byte) (value >> 16);
        chunk[filled + 3] = (byte) (value >> 24);
        filled += 4;
    }

    private void flushIfFull() {
        if (filled >= FULL && filled == Wire.aligned(filled)) {
            accept(chunk, filled);
            filled = 0;
        }
    }
}
