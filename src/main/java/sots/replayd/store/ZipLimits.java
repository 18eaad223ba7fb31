package sots.replayd.store;

/** What a zip from a user may not go past. */
public final class ZipLimits {
    /** For the zip, and again for all that it holds once unpacked. */
    public static final long TOTAL_BYTES = 4L << 30;

    static final int FILE_BYTES = 64 << 20;
    /** The list of a zip's files is read into memory whole. This is room for about 100,000. */
    static final int INDEX_BYTES = 8 << 20;

    private ZipLimits() {}

    public static void checkTotal(String what, long bytes) {
        if (bytes > TOTAL_BYTES) {
            throw new Refusal(what + " is larger than the limit of " + (TOTAL_BYTES >> 30) + " GB");
        }
    }
}
