package sots.replayd.sim.display;

import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;

/** A guest's screen. The game's window is 1024 by 768 at its top left. */
public final class Display {
    private static final int WINDOW_WIDTH = 1024;
    private static final int WINDOW_HEIGHT = 768;
    private static final int WALLPAPER = 0x005870;
    private static final int WAVELENGTH = 193;
    private static final int DOT_HEIGHT = 3;

    private final int width;
    private final int height;
    private final int stride;
    private final int header;
    private final byte[] ppm;
    private final Theme theme;
    private final boolean drawsPointer;
    private int pointerX = 700;
    private int pointerY = 120;
    private int frames;

    public Display(boolean big, Theme theme, boolean drawsPointer) {
        this.width = big ? 1366 : WINDOW_WIDTH;
        this.height = big ? 900 : WINDOW_HEIGHT;
        this.theme = theme;
        this.drawsPointer = drawsPointer;
        // QEMU writes each row at its stride in memory, a multiple of 4.
        this.stride = (width * 3 + 3) & ~3;
        byte[] head = ("P6\n" + width + " " + height + "\n255\n").getBytes(StandardCharsets.US_ASCII);
        this.header = head.length;
        this.ppm = Arrays.copyOf(head, header + stride * height);
    }

    public synchronized void movePointer(int x, int y) {
        pointerX = Math.min(x, width - 1);
        pointerY = Math.min(y, height - 1);
    }

    /** Writes the screen as a PPM, in place as QEMU does. */
    public synchronized void dump(Optional<View> window, Path file) throws IOException {
        if (window.isEmpty() || width > WINDOW_WIDTH) {
            fill(0, 0, width, height, WALLPAPER, width);
        }
        window.ifPresent(view -> {
            waves(view.tint());
            view.widgets().forEach(this::draw);
        });
        for (int row = 0; drawsPointer && row < 16; row++) {
            fill(pointerX, pointerY + row, row * 2 / 3 + 1, 1, 0x000000, width);
            fill(pointerX + 1, pointerY + row, row < 15 ? row * 2 / 3 - 1 : 0, 1, 0xffffff, width);
        }
        try (var out = new FileOutputStream(file.toFile())) {
            out.write(ppm);
        }
    }

    /** Each row is a slice of one strip, so that a frame costs little more than a copy. */
    private void waves(int tint) {
        byte[] strip = new byte[(WINDOW_WIDTH + WAVELENGTH) * 3];
        for (int x = 0; x < strip.length / 3; x++) {
            int light = Math.abs(x % WAVELENGTH * 2 - WAVELENGTH);
            for (int channel = 0; channel < 3; channel++) {
                strip[x * 3 + channel] = (byte) (((tint >> (16 - 8 * channel)) & 0xff) * light / WAVELENGTH);
            }
        }
        long phase = System.nanoTime() / 4_000_000 + 23L * frames++;
        for (int y = 0; y < WINDOW_HEIGHT; y++) {
            int from = Math.floorMod(phase + y / 2, WAVELENGTH);
            System.arraycopy(strip, from * 3, ppm, header + y * stride, WINDOW_WIDTH * 3);
        }
    }

    private void draw(Widget widget) {
        int ink = theme.ink(widget.look());
        int left = widget.x() - widget.width() / 2;
        int top = widget.y() - widget.height() / 2;
        fill(left, top, widget.width(), widget.height(), ink, WINDOW_WIDTH);
        fill(left + 1, top + 1, widget.width() - 2, widget.height() - 2, theme.face(widget.look()), WINDOW_WIDTH);
        int x = widget.x() - (widget.text().length() * theme.advance() - theme.dotWidth()) / 2;
        for (int i = 0; i < widget.text().length(); i++) {
            letter(widget.text().charAt(i), x + i * theme.advance(), widget.y() - Font.ROWS * DOT_HEIGHT / 2, ink);
        }
    }

    private void letter(char letter, int left, int top, int ink) {
        for (int row = 0; row < Font.ROWS; row++) {
            for (int column = 0; column < Font.COLUMNS; column++) {
                if (Font.dot(letter, column, row)) {
                    int x = left + column * theme.dotWidth() + (2 - row) * theme.slant();
                    fill(x, top + row * DOT_HEIGHT, theme.dotWidth(), DOT_HEIGHT, ink, WINDOW_WIDTH);
                }
            }
        }
    }

    private void fill(int left, int top, int across, int down, int colour, int rightEdge) {
        int from = Math.max(left, 0) * 3;
        int to = Math.min(left + across, rightEdge) * 3;
        int first = Math.max(top, 0);
        int last = Math.min(top + down, height);
        if (from >= to || first >= last) {
            return;
        }
        int row = header + first * stride;
        for (int at = from; at < to; at++) {
            ppm[row + at] = (byte) (colour >> (16 - 8 * (at % 3)));
        }
        for (int y = first + 1; y < last; y++) {
            System.arraycopy(ppm, row + from, ppm, header + y * stride + from, to - from);
        }
    }
}
