package sots.replayd.save;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.CRC32;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;

/** Inflates exactly one gzip member. GZIPInputStream would pass over trailing bytes, and gives no offsets. */
final class Gzip {
    private static final int HEADER = 10;
    private static final int TRAILER = 8;
    private static final int HAS_CRC = 2;
    private static final int HAS_EXTRA = 4;
    private static final int HAS_NAME = 8;
    private static final int HAS_COMMENT = 16;
    private static final int LARGEST_TRUSTED_SIZE = 16 * SaveLimits.MB;

    private final String name;
    private final byte[] file;
    private final ByteBuffer numbers;

    Gzip(String name, byte[] file) {
        this.name = name;
        this.file = file;
        this.numbers = ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN);
    }

    static boolean startsLikeOne(byte[] file) {
        return file.length >= 2 && file[0] == 0x1f && file[1] == (byte) 0x8b;
    }

    byte[] inflate() {
        if (file.length > SaveLimits.GZIP_BYTES) {
            throw new BadSave(
                    name,
                    "too large for a save: it goes past the limit of " + SaveLimits.GZIP_BYTES / SaveLimits.MB
                            + " MB of gzip at file offset 0x" + Integer.toHexString(SaveLimits.GZIP_BYTES));
        }
        int start = endOfHeader();
        // A damaged file can claim any size, so a large one is measured before memory is spent on it.
        int claimed = numbers.getInt(file.length - 4);
        byte[] stream = new byte[claimed >= 0 && claimed <= LARGEST_TRUSTED_SIZE ? claimed : 0];
        int size = inflate(start, stream);
        if (size != stream.length) {
            stream = new byte[size];
            inflate(start, stream);
        }
        return stream;
    }

    /** Keeps as much as fits, checks all of it, and returns the whole size. */
    private int inflate(int start, byte[] kept) {
        Inflater inflater = new Inflater(true);
        try {
            inflater.setInput(file, start, file.length - start);
            byte[] spill = new byte[1 << 16];
            CRC32 crc = new CRC32();
            int size = 0;
            while (!inflater.finished()) {
                byte[] into = size < kept.length ? kept : spill;
                int at = size < kept.length ? size : 0;
                int count = inflater.inflate(into, at, into.length - at);
                if (count == 0 && !inflater.finished()) {
                    throw cut();
                }
                crc.update(into, at, count);
                size += count;
                if (size > SaveLimits.INFLATED_BYTES) {
                    throw SaveLimits.tooLarge(name);
                }
            }
            checkTrailer(file.length - inflater.getRemaining(), (int) crc.getValue(), size);
            return size;
        } catch (DataFormatException e) {
            throw bad("is damaged", start + (int) inflater.getBytesRead(), String.valueOf(e.getMessage()));
        } finally {
            inflater.end();
        }
    }

    private void checkTrailer(int at, int crc, int size) {
        int extra = file.length - at - TRAILER;
        if (extra < 0) {
            throw cut();
        }
        if (numbers.getInt(at) != crc || numbers.getInt(at + 4) != size) {
            throw bad("is damaged", at, "its CRC or length does not match its contents");
        }
        if (extra > 0) {
            throw bad("ends", at + TRAILER, extra + " trailing byte(s) follow it");
        }
    }

    private int endOfHeader() {
        if (file.length < HEADER + TRAILER) {
            throw cut();
        }
        if (file[2] != 8) {
            throw bad("is damaged", 2, "its compression method is not deflate");
        }
        int flags = file[3];
        int at = HEADER;
        if ((flags & HAS_EXTRA) != 0) {
            at += 2 + numbers.getChar(at);
        }
        if ((flags & HAS_NAME) != 0) {
            at = pastZero(at);
        }
        if ((flags & HAS_COMMENT) != 0) {
            at = pastZero(at);
        }
        if ((flags & HAS_CRC) != 0) {
            at += 2;
        }
        if (at > file.length) {
            throw cut();
        }
        return at;
    }

    private int pastZero(int from) {
        int at = from;
        while (at < file.length && file[at] != 0) {
            at++;
        }
        return at + 1;
    }

    private BadSave cut() {
        return bad("is cut short", file.length, "the file is truncated, or still being written");
    }

    private BadSave bad(String what, int offset, String why) {
        return new BadSave(
                name,
                "the gzip stream " + what + " at file offset 0x" + Integer.toHexString(offset) + ": " + why
                        + ". Copy the save again");
    }
}
