package sots.replayd.save;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.HashMap;
import java.util.Map;

/** The tags of one stream. A few hundred are used over and over, so each is decoded and looked up once. */
final class Tags {
    private static final int RECENT = 1 << 12;

    static final class Tag {
        final String text;
        private final String key;
        private final Hint anywhere;
        private Hint lastPlace = Hint.NONE;
        private Hint lastHint;

        private Tag(String text, Hint allHints) {
            // Interned, so that a diff can compare the tags of two saves by identity, which is fast.
            this.text = text.intern();
            this.key = Hint.key(text);
            this.anywhere = allHints.child(key, Hint.NONE);
            this.lastHint = anywhere;
        }

        /** The hint for this tag in this place, or failing that the one for it anywhere. */
        Hint hintIn(Hint place) {
            if (!place.equals(lastPlace)) {
                lastPlace = place;
                lastHint = place.child(key, anywhere);
            }
            return lastHint;
        }
    }

    private final byte[] stream;
    private final Hint anywhere;
    private final Map<String, Tag> all = new HashMap<>();
    private final Tag[] recent = new Tag[RECENT];

    Tags(byte[] stream, Hint anywhere) {
        this.stream = stream;
        this.anywhere = anywhere;
    }

    int count() {
        return all.size();
    }

    Tag at(int start, int length) {
        int hash = 0;
        for (int i = start; i < start + length; i++) {
            hash = 31 * hash + stream[i];
        }
        Tag tag = recent[hash & (RECENT - 1)];
        if (tag != null && spells(tag.text, start, length)) {
            return tag;
        }
        String text = new String(stream, start, length, ISO_8859_1);
        tag = all.get(text);
        if (tag == null) {
            tag = new Tag(text, anywhere);
            all.put(text, tag);
        }
        recent[hash & (RECENT - 1)] = tag;
        return tag;
    }

    private boolean spells(String text, int start, int length) {
        boolean same = text.length() == length;
        for (int i = 0; same && i < length; i++) {
            same = text.charAt(i) == stream[start + i];
        }
        return same;
    }
}
