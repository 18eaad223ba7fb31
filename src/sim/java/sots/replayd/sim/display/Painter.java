package sots.replayd.sim.display;

import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;

/** Paints the game's window: waves and drifting sparks, and the widgets over them. */
final class Painter {
    private static final int WAVELENGTH = 193;
    private static final int DOT_HEIGHT = 3;
    private static final int SPARKS = 900;
    private static final int THREE_QUARTERS = Canvas.OPAQUE * 3 / 4;

    private final Style style;
    private final Theme theme;
    private final Map<String, int[][]> lettering = new HashMap<>();

    Painter(Style style) {
        this.style = style;
        this.theme = style.theme();
    }

    void paint(Canvas canvas, Window window, int pointerX, int pointerY) {
        View view = window.view();
        long fade = style.fade().toNanos();
        long age = Math.max(0, window.drawn() - window.since());
        int appeared = age >= fade ? Canvas.OPAQUE : (int) (Canvas.OPAQUE * age / fade);
        int tint = view.tint() == window.before().tint() ? view.tint() : mix(0, view.tint(), appeared);
        background(canvas, tint, style.stillBackground() && !view.video() ? 0 : window.drawn() / 1_000_000);
        for (Widget widget : view.widgets()) {
            boolean hovered = style.hover() && widget.action() != null && widget.contains(pointerX, pointerY);
            int opacity = window.before().has(widget) ? Canvas.OPAQUE : appeared;
            widget(canvas, widget, hovered, opacity, window.drawn());
        }
    }

    /** Each row is a slice of one strip, so that a frame costs little more than a copy. */
    private void background(Canvas canvas, int tint, long millis) {
        byte[] strip = new byte[(Window.WIDTH + WAVELENGTH) * 3];
        for (int x = 0; x < strip.length / 3; x++) {
            int light = Math.abs(x % WAVELENGTH * 2 - WAVELENGTH);
            for (int channel = 0; channel < 3; channel++) {
                strip[x * 3 + channel] = (byte) (((tint >> (16 - 8 * channel)) & 0xff) * light / WAVELENGTH);
            }
        }
        for (int y = 0; y < canvas.height(); y++) {
            canvas.copyRow(y, strip, Math.floorMod(millis / 2 + y / 2, WAVELENGTH));
        }
        // Sharp things that move, for a translucent button to let through.
        var random = new SplittableRandom(1);
        for (int i = 0; style.translucent() && tint != 0 && i < SPARKS; i++) {
            int x = Math.floorMod(random.nextInt(Window.WIDTH) + millis / (3 + i % 5), Window.WIDTH);
            canvas.fill(x, random.nextInt(Window.HEIGHT), 2 + i % 2, 2, 0xffffff, Canvas.OPAQUE);
        }
    }

    private void widget(Canvas canvas, Widget widget, boolean hovered, int opacity, long nanos) {
        boolean faint = widget.look() == Widget.Appearance.GREYED && style.barelyGreyed();
        Widget.Appearance look = faint ? Widget.Appearance.LIVE : widget.look();
        int face = theme.face(look);
        int ink = theme.ink(look);
        if (hovered) {
            face = mix(face, 0xffffff, THREE_QUARTERS);
            ink = 0x103080;
        } else if (widget.glows()
                && look == Widget.Appearance.LIVE
                && !style.glow().isZero()) {
            double angle = 2 * Math.PI * nanos / style.glow().toNanos();
            face = mix(face, 0xffd060, (int) (45 + 45 * Math.sin(angle)));
        }
        if (faint) {
            face = mix(face, 0x808080, 20);
            ink = mix(ink, 0x808080, 28);
        }
        int left = widget.x() - widget.width() / 2;
        int top = widget.y() - widget.height() / 2;
        int faceOpacity = style.translucent() ? opacity * THREE_QUARTERS / Canvas.OPAQUE : opacity;
        canvas.fill(left + 1, top + 1, widget.width() - 2, widget.height() - 2, face, faceOpacity);
        if (widget.width() > 0) {
            canvas.fill(left, top, widget.width(), 1, ink, opacity);
            canvas.fill(left, top + widget.height() - 1, widget.width(), 1, ink, opacity);
            canvas.fill(left, top, 1, widget.height(), ink, opacity);
            canvas.fill(left + widget.width() - 1, top, 1, widget.height(), ink, opacity);
        }
        int x = widget.x() - (widget.text().length() * theme.advance() - theme.dotWidth()) / 2;
        text(canvas, widget.text(), x, widget.y() - Font.ROWS * DOT_HEIGHT / 2, ink, opacity);
    }

    void text(Canvas canvas, String text, int left, int top, int ink, int opacity) {
        int[][] cover = lettering.computeIfAbsent(text, this::cover);
        for (int y = 0; y < cover.length; y++) {
            for (int x = 0; x < cover[y].length; x++) {
                if (cover[y][x] > 0) {
                    canvas.dot(left + x - 4, top + y - 1, ink, opacity * cover[y][x] / Canvas.OPAQUE);
                }
            }
        }
    }

    /** How much of each pixel the letters cover, with a margin of 4 to the sides and 1 above and below. */
    private int[][] cover(String text) {
        int[][] sharp = new int[Font.ROWS * DOT_HEIGHT + 2][text.length() * theme.advance() + 8];
        for (int y = 0; y < Font.ROWS * DOT_HEIGHT; y++) {
            int row = y / DOT_HEIGHT;
            for (int x = 0; x < text.length() * theme.advance(); x++) {
                int column = x % theme.advance() / theme.dotWidth();
                if (column < Font.COLUMNS && Font.dot(text.charAt(x / theme.advance()), column, row)) {
                    sharp[y + 1][x + 4 + (2 - row) * theme.slant()] = Canvas.OPAQUE;
                }
            }
        }
        return style.smooth() ? blurred(sharp) : sharp;
    }

    private static int[][] blurred(int[][] sharp) {
        int[] weights = {1, 4, 1};
        int[][] smooth = new int[sharp.length][sharp[0].length];
        for (int y = 1; y < sharp.length - 1; y++) {
            for (int x = 1; x < sharp[y].length - 1; x++) {
                for (int i = 0; i < 9; i++) {
                    smooth[y + i / 3 - 1][x + i % 3 - 1] += sharp[y][x] * weights[i / 3] * weights[i % 3] / 36;
                }
            }
        }
        return smooth;
    }

    private static int mix(int from, int to, int share) {
        int mixed = 0;
        for (int shift = 0; shift <= 16; shift += 8) {
            mixed |= ((((from >> shift) & 0xff) * (Canvas.OPAQUE - share) + ((to >> shift) & 0xff) * share) >> 8)
                    << shift;
        }
        return mixed;
    }
}
