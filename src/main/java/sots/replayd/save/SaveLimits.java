package sots.replayd.save;

/** What the reader refuses to go past. Together the limits keep any file within a 512 MB heap. */
final class SaveLimits {
    static final int MB = 1 << 20;

    static final int INFLATED_BYTES = 256 * MB;
    static final int GZIP_BYTES = 64 * MB;
    /** All strings and raw values together. */
    static final int TEXT_BYTES = 32 * MB;

    static final int DEPTH = 200;
    /** Turn 300 of a 350-system game has about 300,000. */
    static final int ITEMS = 2_000_000;

    static final int DISTINCT_TAGS = 100_000;

    private SaveLimits() {}

    static BadSave tooLarge(String name) {
        return new BadSave(
                name,
                "too large for a save: it goes past the limit of " + INFLATED_BYTES / MB + " MB at inflated offset 0x"
                        + Integer.toHexString(INFLATED_BYTES));
    }
}
