package sots.replayd.checksum;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import org.bouncycastle.crypto.digests.Blake2bDigest;
import sots.replayd.save.Leaf;

/**
 * Feeds typed parts into one BLAKE2b-128 digest at a time. The first part is a word that says what is being hashed.
 * Each part starts with a letter for its type, which either fixes its length or is followed by it, so no two sequences
 * of parts give the same bytes.
 */
final class Preimage {
    private static final int LONGEST_FIXED_PART = 80;

    private final Blake2bDigest blake = new Blake2bDigest(128);
    private final ByteBuffer pending = ByteBuffer.allocate(1024);

    Preimage in(String domain) {
        return addName(domain);
    }

    /** A tag, or a word of our own: at most 64 ASCII characters. */
    Preimage addName(String name) {
        start('n').put((byte) name.length());
        byte[] bytes = pending.array();
        int at = pending.position();
        for (int i = 0; i < name.length(); i++) {
            bytes[at + i] = (byte) name.charAt(i);
        }
        pending.position(at + name.length());
        return this;
    }

    Preimage open(String tag) {
        start('{');
        return addName(tag);
    }

    void close() {
        start('}');
    }

    Preimage addText(String text) {
        return addBytes('t', text.getBytes(UTF_8));
    }

    Preimage add(Digest digest) {
        start('d').putLong(digest.high()).putLong(digest.low());
        return this;
    }

    Preimage add(Leaf leaf) {
        addName(leaf.tag());
        switch (leaf.kind()) {
            case BOOL -> start('b').put((byte) leaf.asInt());
            case I32 -> start('i').putInt(leaf.asInt());
            case F32 -> start('f').putInt(leaf.asInt());
            case I64 -> start('l').putLong(leaf.asLong());
            case STRING -> addBytes('s', leaf.bytes());
            case RAW -> addBytes('r', leaf.bytes());
        }
        return this;
    }

    Digest finish() {
        flush();
        blake.doFinal(pending.array(), 0);
        return new Digest(pending.getLong(0), pending.getLong(8));
    }

    private Preimage addBytes(char type, byte[] bytes) {
        start(type).putInt(bytes.length);
        flush();
        blake.update(bytes, 0, bytes.length);
        return this;
    }

    private ByteBuffer start(char type) {
        if (pending.remaining() < LONGEST_FIXED_PART) {
            flush();
        }
        return pending.put((byte) type);
    }

    private void flush() {
        blake.update(pending.array(), 0, pending.position());
        pending.clear();
    }
}
