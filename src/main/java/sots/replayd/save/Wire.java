package sots.replayd.save;

/** The constants of the framing, which the reader and the writer share. */
final class Wire {
    static final int BEGIN = 0xBEEFBEEF;
    static final int END = 0x41104110;
    static final int LONGEST_TAG = 64;

    private Wire() {}

    static int aligned(int offset) {
        return (offset + 3) & ~3;
    }

    static boolean printable(int character) {
        return character >= ' ' && character <= '~';
    }

    static String checkedTag(String tag) {
        boolean valid = !tag.isEmpty() && tag.length() <= LONGEST_TAG;
        for (int i = 0; valid && i < tag.length(); i++) {
            valid = printable(tag.charAt(i));
        }
        if (!valid) {
            throw new IllegalArgumentException("a tag is 1 to 64 printable ASCII characters, not '" + tag + "'");
        }
        return tag;
    }
}
