package sots.replayd.save;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.zip.GZIPOutputStream;

/** Writes a save. The same items always give the same bytes. */
public final class SaveWriter {
    private SaveWriter() {}

    public static byte[] inflated(Save save) {
        ByteArrayOutputStream stream = new ByteArrayOutputStream();
        new Encoder() {
            @Override
            void accept(byte[] bytes, int length) {
                stream.write(bytes, 0, length);
            }
        }.encode(save.items());
        return stream.toByteArray();
    }

    public static byte[] gzip(Save save) {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try (GZIPOutputStream gzip = new GZIPOutputStream(file, 1 << 16)) {
            gzip.write(inflated(save));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return file.toByteArray();
    }
}
