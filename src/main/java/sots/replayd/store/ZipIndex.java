package sots.replayd.store;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;

/** Looks at the record that ends a zip. The JDK loads a zip's index whatever its size, and cannot be asked first. */
final class ZipIndex {
    private static final int END_SIGNATURE = 0x06054b50;
    private static final int END_BYTES = 22;
    private static final int END_INDEX_SIZE_AT = 12;
    private static final int LONGEST_COMMENT = 0xffff;

    private static final int END64_SIGNATURE = 0x06064b50;
    /** With its locator, which stands between it and the plain record. */
    private static final int END64_BYTES = 56 + 20;

    private static final int END64_INDEX_SIZE_AT = 40;

    private ZipIndex() {}

    /** Refuses a file with no index, or with one that is too large. */
    static void check(Path zip) throws IOException {
        ByteBuffer tail = tail(zip);
        int end = tail.limit() - END_BYTES;
        while (end >= 0 && tail.getInt(end) != END_SIGNATURE) {
            end--;
        }
        if (end < 0) {
            throw new Refusal("this is not a zip, or it was cut short: the index at its end is missing");
        }
        int end64 = end - END64_BYTES;
        long size = end64 >= 0 && tail.getInt(end64) == END64_SIGNATURE
                ? tail.getLong(end64 + END64_INDEX_SIZE_AT)
                : Integer.toUnsignedLong(tail.getInt(end + END_INDEX_SIZE_AT));
        if (size > ZipLimits.INDEX_BYTES) {
            throw new Refusal("the zip has too many files: their list is larger than the limit of "
                    + (ZipLimits.INDEX_BYTES >> 20) + " MB");
        }
    }

    private static ByteBuffer tail(Path zip) throws IOException {
        try (RandomAccessFile file = new RandomAccessFile(zip.toFile(), "r")) {
            byte[] tail = new byte[(int) Math.min(file.length(), END64_BYTES + END_BYTES + LONGEST_COMMENT)];
            file.seek(file.length() - tail.length);
            file.readFully(tail);
            return ByteBuffer.wrap(tail).order(ByteOrder.LITTLE_ENDIAN);
        }
    }
}
