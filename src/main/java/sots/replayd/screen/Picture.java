package sots.replayd.screen;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import sots.replayd.store.Refusal;

/** One frame of the VM's screen. Immutable. */
public final class Picture {
    static {
        ImageIO.setUseCache(false);
    }

    /** Pixels are sampled this far apart, to tell whether a picture moves. */
    private static final int GRID = 7;

    private final int left;
    private final int top;
    private final int width;
    private final int height;
    private final byte[] rgb;
    private final int offset;
    private final int stride;

    /** Takes over {@code rgb}, whose rows start at {@code offset} and are {@code stride} bytes apart. */
    Picture(int width, int height, byte[] rgb, int offset, int stride) {
        this(Offset.NONE, width, height, rgb, offset, stride);
    }

    private Picture(Offset corner, int width, int height, byte[] rgb, int offset, int stride) {
        this.left = corner.x();
        this.top = corner.y();
        this.width = width;
        this.height = height;
        this.rgb = rgb;
        this.offset = offset;
        this.stride = stride;
    }

    public static Picture fromPng(String name, byte[] png) {
        BufferedImage image;
        try {
            image = ImageIO.read(new ByteArrayInputStream(png));
        } catch (IOException e) {
            throw new Refusal(name + ": not a whole PNG", e);
        }
        if (image == null) {
            throw new Refusal(name + ": not a PNG");
        }
        int[] pixels = image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth());
        byte[] rgb = new byte[3 * pixels.length];
        for (int i = 0; i < rgb.length; i++) {
            rgb[i] = (byte) (pixels[i / 3] >> (16 - 8 * (i % 3)));
        }
        return new Picture(image.getWidth(), image.getHeight(), rgb, 0, 3 * image.getWidth());
    }

    public int width() {
        return width;
    }

    public int height() {
        return height;
    }

    public boolean holdsTheWindow() {
        return width >= Point.WINDOW_WIDTH && height >= Point.WINDOW_HEIGHT;
    }

    boolean contains(int x, int y) {
        return x >= left && y >= top && x < left + width && y < top + height;
    }

    /** 0xRRGGBB. Beyond the edge it is the edge's colour: a guest that is starting up has a smaller screen. */
    public int pixel(int x, int y) {
        return colourAt(row(y) + column(x));
    }

    private int row(int y) {
        return offset + stride * Math.max(0, Math.min(y - top, height - 1));
    }

    private int column(int x) {
        return 3 * Math.max(0, Math.min(x - left, width - 1));
    }

    private int colourAt(int at) {
        return (rgb[at] & 0xff) << 16 | (rgb[at + 1] & 0xff) << 8 | (rgb[at + 2] & 0xff);
    }

    static int brightness(int colour) {
        return brightness(colour >> 16, (colour >> 8) & 0xff, colour & 0xff);
    }

    private static int brightness(int red, int green, int blue) {
        return (5 * red + 9 * green + 2 * blue) >> 4;
    }

    /** The brightness of each pixel of a rectangle, row by row. */
    short[] brightness(int fromX, int fromY, int across, int down) {
        short[] values = new short[across * down];
        int[] columns = IntStream.range(fromX, fromX + across).map(this::column).toArray();
        for (int y = 0, i = 0; y < down; y++) {
            int row = row(fromY + y);
            for (int column : columns) {
                int at = row + column;
                values[i++] = (short) brightness(rgb[at] & 0xff, rgb[at + 1] & 0xff, rgb[at + 2] & 0xff);
            }
        }
        return values;
    }

    /** The same pixels, shifted so that a window at {@code window} is at the top left corner. */
    public Picture alignedTo(Offset window) {
        return new Picture(new Offset(left - window.x(), top - window.y()), width, height, rgb, offset, stride);
    }

    /** A copy of that region and of the pixels next to it, which keep their places. */
    public Picture cropped(Region region) {
        return copy(region.x() - 1, region.y() - 1, region.width() + 2, region.height() + 2);
    }

    /** A copy of the window alone. */
    public Picture window() {
        return copy(0, 0, Point.WINDOW_WIDTH, Point.WINDOW_HEIGHT);
    }

    /**
     * A copy of the window in which those boxes hold the median of the frames, which removes anything that moved past.
     */
    Picture withMedianOf(List<Picture> frames, List<Region> boxes) {
        Picture median = window();
        int[] values = new int[frames.size()];
        for (Region box : boxes) {
            for (int y = box.y() - 1; y <= box.bottom(); y++) {
                for (int x = box.x() - 1; x <= box.right(); x++) {
                    for (int channel = 0; channel < 3; channel++) {
                        for (int i = 0; i < values.length; i++) {
                            values[i] = (frames.get(i).pixel(x, y) >> (16 - 8 * channel)) & 0xff;
                        }
                        Arrays.sort(values);
                        median.rgb[median.row(y) + median.column(x) + channel] = (byte) values[values.length / 2];
                    }
                }
            }
        }
        return median;
    }

    private Picture copy(int fromX, int fromY, int across, int down) {
        byte[] copied = new byte[3 * across * down];
        int first = Math.max(fromX, Math.min(left, fromX + across));
        int end = Math.max(first, Math.min(fromX + across, left + width));
        for (int y = 0; y < down; y++) {
            int row = row(fromY + y);
            for (int x = fromX; x < fromX + across; ) {
                int run = x == first && end > first ? end - first : 1;
                System.arraycopy(rgb, row + column(x), copied, 3 * (y * across + x - fromX), 3 * run);
                x += run;
            }
        }
        return new Picture(new Offset(fromX, fromY), across, down, copied, 0, 3 * across);
    }

    /** Whether not one pixel of the window differs. */
    public boolean sameAs(Picture other) {
        int bytes = 3 * Math.min(width, Point.WINDOW_WIDTH);
        return width == other.width
                && height == other.height
                && IntStream.range(0, Math.min(height, Point.WINDOW_HEIGHT))
                        .allMatch(y -> Arrays.equals(
                                rgb, row(y), row(y) + bytes, other.rgb, other.row(y), other.row(y) + bytes));
    }

    /** The share of the window that differs. A video changes much of it, and a caret next to nothing. */
    public double shareChangedFrom(Picture other) {
        return share((x, y) -> Math.abs(brightness(pixel(x, y)) - brightness(other.pixel(x, y))) > 1);
    }

    /** Whether it is black, but for a pointer or a line of text. */
    public boolean isBlack() {
        return share((x, y) -> brightness(pixel(x, y)) > 8) < 0.002;
    }

    private interface PixelTest {
        boolean holds(int x, int y);
    }

    private static double share(PixelTest test) {
        int all = 0;
        int holding = 0;
        for (int y = 0; y < Point.WINDOW_HEIGHT; y += GRID) {
            for (int x = 0; x < Point.WINDOW_WIDTH; x += GRID, all++) {
                holding += test.holds(x, y) ? 1 : 0;
            }
        }
        return (double) holding / all;
    }

    public byte[] png() {
        return encode("png", 1);
    }

    /** Half the size and lossy: cheap enough to keep one for every step. */
    public byte[] thumbnail() {
        return encode("jpeg", 2);
    }

    public byte[] jpeg() {
        return encode("jpeg", 1);
    }

    private byte[] encode(String format, int shrink) {
        BufferedImage image = new BufferedImage(
                Math.max(1, width / shrink), Math.max(1, height / shrink), BufferedImage.TYPE_3BYTE_BGR);
        byte[] row = new byte[3 * image.getWidth()];
        for (int y = 0; y < image.getHeight(); y++) {
            for (int x = 0; x < image.getWidth(); x++) {
                System.arraycopy(rgb, row(shrink * y) + column(shrink * x), row, 3 * x, 3);
            }
            image.getRaster().setDataElements(0, y, image.getWidth(), 1, row);
        }
        ByteArrayOutputStream encoded = new ByteArrayOutputStream();
        try {
            ImageIO.write(image, format, encoded);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return encoded.toByteArray();
    }
}
