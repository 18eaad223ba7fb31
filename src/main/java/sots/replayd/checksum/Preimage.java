package sots.replayd.checksum;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.List;
import org.bouncycastle.crypto.digests.Blake2bDigest;

/** Builds one digest at a time. Each starts with its domain, and each part with its length, so none is ambiguous. */
final class Preimage {
    private final Blake2bDigest blake = new Blake2bDigest(128);
    private final ByteBuffer scratch = ByteBuffer.allocate(16);

    Preimage in(String domain) {
        return add(domain);
    }

    Preimage add(String text) {
        return add(text.getBytes(UTF_8));
    }

    Preimage add(byte[] bytes) {
        length(bytes.length);
        blake.update(bytes, 0, bytes.length);
        return this;
    }

    Preimage add(List<Digest> digests) {
        length(16 * digests.size());
        for (Digest digest : digests) {
            scratch.putLong(0, digest.high()).putLong(8, digest.low());
            blake.update(scratch.array(), 0, 16);
        }
        return this;
    }

    Digest finish() {
        blake.doFinal(scratch.array(), 0);
        return new Digest(scratch.getLong(0), scratch.getLong(8));
    }

    private void length(int length) {
        blake.update(scratch.putInt(0, length).array(), 0, 4);
    }
}
