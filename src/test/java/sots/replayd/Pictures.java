package sots.replayd;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.Arrays;
import java.util.function.IntBinaryOperator;
import sots.replayd.screen.Picture;
import sots.replayd.screen.Ppm;

/** Pictures for tests, made the way that QEMU's reach the daemon. */
public final class Pictures {
    private Pictures() {}

    public static byte[] ppm(int width, int height, int padding, IntBinaryOperator colourAt) {
        byte[] head = ("P6\n" + width + " " + height + "\n255\n").getBytes(US_ASCII);
        byte[] file = Arrays.copyOf(head, head.length + (3 * width + padding) * height);
        for (int y = 0, at = head.length; y < height; y++, at += padding) {
            for (int x = 0; x < width; x++) {
                int colour = colourAt.applyAsInt(x, y);
                file[at++] = (byte) (colour >> 16);
                file[at++] = (byte) (colour >> 8);
                file[at++] = (byte) colour;
            }
        }
        return file;
    }

    public static Picture of(int width, int height, IntBinaryOperator colourAt) {
        return Ppm.decode(ppm(width, height, 0, colourAt)).orElseThrow();
    }
}
