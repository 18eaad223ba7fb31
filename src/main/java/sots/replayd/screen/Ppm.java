package sots.replayd.screen;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Decodes the binary PPM that QEMU's {@code screendump} writes. */
public final class Ppm {
    private static final Pattern HEADER = Pattern.compile("P6\\s+([1-9]\\d{0,3})\\s+([1-9]\\d{0,3})\\s+255\\s");

    private Ppm() {}

    /** Empty until the file is whole: QEMU writes it in place. */
    public static Optional<Picture> decode(byte[] file) {
        Matcher header = HEADER.matcher(new String(file, 0, Math.min(file.length, 32), ISO_8859_1));
        if (!header.lookingAt()) {
            return Optional.empty();
        }
        int width = Integer.parseInt(header.group(1));
        int height = Integer.parseInt(header.group(2));
        int body = file.length - header.end();
        // Some versions of QEMU pad each row to a multiple of four bytes.
        return IntStream.of(3 * width, (3 * width + 3) & ~3)
                .filter(stride -> body == stride * height)
                .mapToObj(stride -> new Picture(width, height, file, header.end(), stride))
                .findFirst();
    }
}
