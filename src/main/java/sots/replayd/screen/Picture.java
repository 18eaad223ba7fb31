package sots.replayd.screen;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import sots.replayd.store.Refusal;

/** One frame of the VM's screen. Immutable. */
public final class Picture {
    static {
        ImageIO.setUseCache(false);
    }

    private final int width;
    private final int height;
    private final byte[] rgb;
    private final int offset;
    private final int stride;

    /** Takes over {@code rgb}, whose rows start at {@code offset} and are {@code stride} bytes apart. */
    Picture(int width, int height, byte[] rgb, int offset, int stride) {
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

    /** 0xRRGGBB; black beyond the edge, since a guest that is starting up has a smaller screen. */
    public int pixel(int x, int y) {
        if (x >= width || y >= height) {
            return 0;
        }
        int at = offset + y * stride + 3 * x;
        return (rgb[at] & 0xff) << 16 | (rgb[at + 1] & 0xff) << 8 | (rgb[at + 2] & 0xff);
    }

    public boolean sameAs(Picture other) {
        return width == other.width
                && height == other.height
                && IntStream.range(0, height).allMatch(y -> row(y).equals(other.row(y)));
    }

    private ByteBuffer row(int y) {
        return ByteBuffer.wrap(rgb, offset + y * stride, 3 * width);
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
                System.arraycopy(rgb, offset + shrink * (y * stride + 3 * x), row, 3 * x, 3);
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
