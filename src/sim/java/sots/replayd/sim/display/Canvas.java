package sots.replayd.sim.display;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** The bytes of a PPM, and a rectangle of them to paint in. Coordinates count from that rectangle's corner. */
final class Canvas {
    static final int OPAQUE = 256;

    private final byte[] ppm;
    private final int origin;
    private final int stride;
    private final int width;
    private final int height;

    private Canvas(byte[] ppm, int origin, int stride, int width, int height) {
        this.ppm = ppm;
        this.origin = origin;
        this.stride = stride;
        this.width = width;
        this.height = height;
    }

    static Canvas of(int width, int height) {
        // QEMU writes each row at its stride in memory, a multiple of 4.
        int stride = (width * 3 + 3) & ~3;
        byte[] head = ("P6\n" + width + " " + height + "\n255\n").getBytes(StandardCharsets.US_ASCII);
        return new Canvas(Arrays.copyOf(head, head.length + stride * height), head.length, stride, width, height);
    }

    Canvas part(int left, int top, int across, int down) {
        return new Canvas(
                ppm,
                origin + top * stride + 3 * left,
                stride,
                Math.min(across, width - left),
                Math.min(down, height - top));
    }

    byte[] ppm() {
        return ppm;
    }

    int width() {
        return width;
    }

    int height() {
        return height;
    }

    void copyRow(int y, byte[] strip, int fromPixel) {
        System.arraycopy(strip, fromPixel * 3, ppm, origin + y * stride, width * 3);
    }

    void fill(int left, int top, int across, int down, int colour, int opacity) {
        int from = Math.max(left, 0);
        int to = Math.min(left + across, width);
        int first = Math.max(top, 0);
        for (int y = first; from < to && y < Math.min(top + down, height); y++) {
            if (opacity == OPAQUE && y > first) {
                int row = origin + 3 * from;
                System.arraycopy(ppm, row + first * stride, ppm, row + y * stride, 3 * (to - from));
            } else {
                for (int x = from; x < to; x++) {
                    blend(origin + y * stride + 3 * x, colour, opacity);
                }
            }
        }
    }

    void dot(int x, int y, int colour, int opacity) {
        if (x >= 0 && y >= 0 && x < width && y < height) {
            blend(origin + y * stride + 3 * x, colour, opacity);
        }
    }

    private void blend(int at, int colour, int opacity) {
        int rest = OPAQUE - opacity;
        ppm[at] = (byte) ((((colour >> 16) & 0xff) * opacity + (ppm[at] & 0xff) * rest) >> 8);
        ppm[at + 1] = (byte) ((((colour >> 8) & 0xff) * opacity + (ppm[at + 1] & 0xff) * rest) >> 8);
        ppm[at + 2] = (byte) (((colour & 0xff) * opacity + (ppm[at + 2] & 0xff) * rest) >> 8);
    }
}
