package sots.replayd.save;

import java.util.Arrays;

/** Proves that every byte was read: the parsed values, written out again, must equal the original stream. */
final class CoverageAudit extends Encoder {
    private final String name;
    private final byte[] stream;
    private int proved;

    private CoverageAudit(String name, byte[] stream) {
        this.name = name;
        this.stream = stream;
    }

    static void prove(Save save, byte[] stream) {
        CoverageAudit audit = new CoverageAudit(save.name(), stream);
        audit.encode(save.items());
        if (audit.proved != stream.length) {
            throw audit.failure(audit.proved);
        }
    }

    @Override
    void accept(byte[] bytes, int length) {
        int mismatch = Arrays.mismatch(bytes, 0, length, stream, proved, Math.min(proved + length, stream.length));
        if (mismatch >= 0) {
            throw failure(proved + mismatch);
        }
        proved += length;
    }

    private BadSave failure(int offset) {
        return BadSave.uncovered(name, offset, "the values read do not rebuild the stream; please report this save");
    }
}
