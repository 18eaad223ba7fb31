package sots.replayd.save;

/**
 * Says where an item would end if it had a given type. A type fits when the padding is zero and what follows is the end
 * of the stream, an end marker or a plausible tag.
 */
final class Boundaries {
    static final int NO_FIT = -1;
    /** The size of the RNG's state, the only raw value known. */
    static final int HINTED_RAW_BYTES = 2500;

    private final byte[] stream;

    Boundaries(byte[] stream) {
        this.stream = stream;
    }

    int intAt(int at) {
        return (stream[at] & 0xff)
                | (stream[at + 1] & 0xff) << 8
                | (stream[at + 2] & 0xff) << 16
                | stream[at + 3] << 24;
    }

    boolean isEndMarker(int at) {
        return at + 4 <= stream.length && intAt(at) == Wire.END;
    }

    boolean isTag(int at) {
        if (at + 4 > stream.length) {
            return false;
        }
        int length = intAt(at);
        if (length < 1 || length > Wire.LONGEST_TAG || at + 4 + length > stream.length) {
            return false;
        }
        for (int i = at + 4; i < at + 4 + length; i++) {
            if (!Wire.printable(stream[i])) {
                return false;
            }
        }
        return true;
    }

    /** Where the first child starts, if a frame opens after the tag that ends at {@code at}. */
    int frameBody(int at) {
        int marker = Wire.aligned(at);
        boolean opens = marker + 4 <= stream.length && intAt(marker) == Wire.BEGIN && isZero(at, marker);
        return opens && isBoundary(marker + 4) ? marker + 4 : NO_FIT;
    }

    /** Where the next item starts, if the value at {@code at} is of this kind. */
    int leafEnd(Kind kind, int at) {
        return switch (kind) {
            case BOOL -> padded(at + 1);
            case I32, F32 -> padded(at + 4);
            case I64 -> padded(at + 8);
            case STRING -> stringEnd(at);
            case RAW -> padded(at + HINTED_RAW_BYTES);
        };
    }

    /** The first place from {@code at} on where an item could start. */
    int next(int at) {
        for (int end = Wire.aligned(at); end <= stream.length; end += 4) {
            if (isBoundary(end)) {
                return end;
            }
        }
        return NO_FIT;
    }

    private int stringEnd(int at) {
        int text = at + 4;
        if (text > stream.length) {
            return NO_FIT;
        }
        int length = intAt(at);
        if (length < 0 || length > stream.length - text) {
            return NO_FIT;
        }
        // Every tag's length holds a zero byte, so this scan never runs through later items: reading stays linear.
        for (int i = text; i < text + length; i++) {
            if (stream[i] == 0) {
                return NO_FIT;
            }
        }
        return padded(text + length);
    }

    private int padded(int valueEnd) {
        int end = Wire.aligned(valueEnd);
        return end <= stream.length && isZero(valueEnd, end) && isBoundary(end) ? end : NO_FIT;
    }

    boolean isBoundary(int at) {
        return at == stream.length || isEndMarker(at) || isTag(at);
    }

    private boolean isZero(int from, int to) {
        for (int i = from; i < to; i++) {
            if (stream[i] != 0) {
                return false;
            }
        }
        return true;
    }
}
