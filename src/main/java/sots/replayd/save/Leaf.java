package sots.replayd.save;

import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** A tagged value. Two leaves are equal when their tags, kinds and bytes are. */
public final class Leaf implements Item {
    private static final Charset TEXT = Charset.forName("windows-1252");
    private static final byte[] NO_DATA = {};

    private final String tag;
    private final Kind kind;
    private final boolean guessed;
    private final long bits;
    // Text stays as bytes, because five byte values have no character in Windows-1252.
    private final byte[] data;

    Leaf(String tag, Kind kind, boolean guessed, long bits) {
        this(tag, kind, guessed, bits, NO_DATA);
    }

    Leaf(String tag, Kind kind, boolean guessed, long bits, byte[] data) {
        this.tag = tag;
        this.kind = kind;
        this.guessed = guessed;
        this.bits = bits;
        this.data = data;
    }

    public static Leaf ofBool(String tag, boolean value) {
        return new Leaf(Wire.checkedTag(tag), Kind.BOOL, false, value ? 1 : 0);
    }

    public static Leaf ofInt(String tag, int value) {
        return new Leaf(Wire.checkedTag(tag), Kind.I32, false, value);
    }

    public static Leaf ofFloat(String tag, float value) {
        return new Leaf(Wire.checkedTag(tag), Kind.F32, false, Float.floatToRawIntBits(value));
    }

    public static Leaf ofLong(String tag, long value) {
        return new Leaf(Wire.checkedTag(tag), Kind.I64, false, value);
    }

    public static Leaf ofText(String tag, String value) {
        if (value.indexOf(0) >= 0 || !TEXT.newEncoder().canEncode(value)) {
            throw new IllegalArgumentException(tag + ": a save's text is Windows-1252 with no zero byte");
        }
        return new Leaf(Wire.checkedTag(tag), Kind.STRING, false, 0, value.getBytes(TEXT));
    }

    public static Leaf ofRaw(String tag, byte[] value) {
        return new Leaf(Wire.checkedTag(tag), Kind.RAW, false, 0, value.clone());
    }

    @Override
    public String tag() {
        return tag;
    }

    public Kind kind() {
        return kind;
    }

    /** Whether the kind was guessed from the bytes, for want of a hint that fits. */
    public boolean guessed() {
        return guessed;
    }

    public boolean isFourBytes() {
        return kind == Kind.I32 || kind == Kind.F32;
    }

    /** The bits of any 4-byte leaf, or the byte of a bool. */
    public int asInt() {
        require(isFourBytes() || kind == Kind.BOOL, "an int");
        return (int) bits;
    }

    public long asLong() {
        return kind == Kind.I64 ? bits : asInt();
    }

    public float asFloat() {
        require(isFourBytes(), "a float");
        return Float.intBitsToFloat((int) bits);
    }

    public boolean asBool() {
        return asInt() != 0;
    }

    public String asText() {
        require(kind == Kind.STRING, "text");
        return new String(data, TEXT);
    }

    /** This 4-byte leaf with other bits. Its tag and kind stay. */
    public Leaf withInt(int value) {
        require(isFourBytes(), "an int");
        return new Leaf(tag, kind, guessed, value);
    }

    /** The length of {@link #bytes()}. */
    public int size() {
        return switch (kind) {
            case BOOL -> 1;
            case I32, F32 -> 4;
            case I64 -> 8;
            case STRING, RAW -> data.length;
        };
    }

    /** A copy of the value as it is on disk, with no padding and without a string's length prefix. */
    public byte[] bytes() {
        if (kind == Kind.STRING || kind == Kind.RAW) {
            return data.clone();
        }
        byte[] bytes = new byte[size()];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = (byte) (bits >> (8 * i));
        }
        return bytes;
    }

    private void require(boolean holds, String wanted) {
        if (!holds) {
            throw new IllegalStateException("leaf " + tag + " is " + kind + ", not " + wanted);
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Leaf leaf
                && bits == leaf.bits
                && kind == leaf.kind
                && tag.equals(leaf.tag)
                && Arrays.equals(data, leaf.data);
    }

    @Override
    public int hashCode() {
        return tag.hashCode() * 0x01000193 + Long.hashCode(bits) + Arrays.hashCode(data);
    }

    @Override
    public String toString() {
        return tag + ":" + kind + "=" + HexFormat.of().formatHex(bytes());
    }
}
