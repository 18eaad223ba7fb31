package sots.replayd.save;

import static sots.replayd.save.Boundaries.NO_FIT;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;

/** One pass over one inflated stream. It never goes back, and takes the first reading of each item that fits. */
final class Parser {
    private final String name;
    private final byte[] stream;
    private final Boundaries boundaries;
    private final Tags tags;
    private final List<String> openFrames = new ArrayList<>();
    private int position;
    private int itemCount;
    private int textBytes;

    Parser(String name, byte[] stream, Hint anywhere) {
        this.name = name;
        this.stream = stream;
        this.boundaries = new Boundaries(stream);
        this.tags = new Tags(stream, anywhere);
    }

    List<Item> parse(Hint top) {
        if (!boundaries.isTag(0)) {
            throw new BadSave(name, "not a save: expected gzip or a tag at offset 0x0, found " + found());
        }
        List<Item> items = items(top);
        if (position < stream.length) {
            throw bad("an end marker closes no frame");
        }
        return items;
    }

    private List<Item> items(Hint place) {
        List<Item> items = new ArrayList<>();
        while (position < stream.length && !boundaries.isEndMarker(position)) {
            items.add(item(place));
        }
        return items;
    }

    private Item item(Hint place) {
        if (++itemCount > SaveLimits.ITEMS) {
            throw pastLimit(SaveLimits.ITEMS + " items");
        }
        Tags.Tag tag = tags.at(position + 4, boundaries.intAt(position));
        if (tags.count() > SaveLimits.DISTINCT_TAGS) {
            throw pastLimit(SaveLimits.DISTINCT_TAGS + " different tags");
        }
        int value = position + 4 + tag.text.length();
        Hint hint = tag.hintIn(place);
        Kind hinted = hint.kind();
        int hintedEnd = hinted == null ? NO_FIT : boundaries.leafEnd(hinted, value);
        if (hintedEnd == NO_FIT || hint.isFrame()) {
            int body = boundaries.frameBody(value);
            if (body != NO_FIT) {
                return frame(tag.text, body, hint);
            }
        }
        return hinted != null && hintedEnd != NO_FIT
                ? leaf(tag.text, hinted, false, value, hintedEnd)
                : guessedLeaf(tag.text, value);
    }

    private Frame frame(String tag, int body, Hint hint) {
        if (openFrames.size() == SaveLimits.DEPTH) {
            throw pastLimit(SaveLimits.DEPTH + " levels of frames");
        }
        openFrames.add(tag);
        position = body;
        List<Item> children = items(hint);
        if (position == stream.length) {
            throw bad("frame " + pathOfOpenFrame() + " is never closed; the save is truncated or damaged");
        }
        position += 4;
        // A leaf is accepted only if a boundary follows it. After a frame, that is checked here.
        if (!boundaries.isBoundary(position)) {
            throw bad("expected a tag or an end marker, found " + found());
        }
        openFrames.remove(openFrames.size() - 1);
        return new Frame(tag, children);
    }

    private Leaf guessedLeaf(String tag, int value) {
        int asBool = boundaries.leafEnd(Kind.BOOL, value);
        int asNumber = boundaries.leafEnd(Kind.I32, value);
        // If a bool and an int would cover the same bytes, choose the int, so that a count of 0 or 1 keeps its kind.
        if (asBool != NO_FIT && asBool != asNumber && (stream[value] & 0xfe) == 0) {
            return leaf(tag, Kind.BOOL, true, value, asBool);
        }
        if (asNumber != NO_FIT) {
            return leaf(tag, looksLikeFloat(boundaries.intAt(value)) ? Kind.F32 : Kind.I32, true, value, asNumber);
        }
        for (Kind kind : List.of(Kind.STRING, Kind.I64)) {
            int end = boundaries.leafEnd(kind, value);
            if (end != NO_FIT) {
                return leaf(tag, kind, true, value, end);
            }
        }
        int end = boundaries.next(value);
        if (end == NO_FIT) {
            throw bad("the stream ends inside " + tag + " in " + pathOfOpenFrame() + "; the save is truncated");
        }
        return leaf(tag, Kind.RAW, true, value, end);
    }

    /** As floats, everyday ints are tiny or NaN. The game uses the largest float for "nowhere". */
    private static boolean looksLikeFloat(int bits) {
        float size = Math.abs(Float.intBitsToFloat(bits));
        return (size >= 1e-6f && size <= 1e12f) || size == Float.MAX_VALUE;
    }

    private Leaf leaf(String tag, Kind kind, boolean guessed, int value, int end) {
        Leaf leaf = switch (kind) {
            case BOOL -> new Leaf(tag, kind, guessed, stream[value] & 0xff);
            case I32, F32 -> new Leaf(tag, kind, guessed, boundaries.intAt(value));
            case I64 -> {
                long high = boundaries.intAt(value + 4);
                yield new Leaf(tag, kind, guessed, high << 32 | (boundaries.intAt(value) & 0xffffffffL));
            }
            case STRING -> new Leaf(tag, kind, guessed, 0, copy(value + 4, boundaries.intAt(value)));
            case RAW -> {
                int size = guessed ? end - value : Boundaries.HINTED_RAW_BYTES;
                yield new Leaf(tag, kind, guessed, 0, copy(value, size));
            }
        };
        position = end;
        return leaf;
    }

    private byte[] copy(int from, int size) {
        textBytes += size;
        if (textBytes > SaveLimits.TEXT_BYTES) {
            throw pastLimit(SaveLimits.TEXT_BYTES / SaveLimits.MB + " MB of text and raw values");
        }
        return Arrays.copyOfRange(stream, from, from + size);
    }

    private String pathOfOpenFrame() {
        return "/" + String.join("/", openFrames);
    }

    private String found() {
        return HexFormat.ofDelimiter(" ").formatHex(stream, position, Math.min(position + 8, stream.length));
    }

    private BadSave pastLimit(String limit) {
        return bad("the file goes past the limit of " + limit);
    }

    private BadSave bad(String problem) {
        return BadSave.uncovered(name, position, problem);
    }
}
