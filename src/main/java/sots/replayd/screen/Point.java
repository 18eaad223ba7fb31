package sots.replayd.screen;

import sots.replayd.store.Refusal;

/** A place in the game's window, which is 1024×768 at the top left of the desktop. */
public record Point(int x, int y) {
    public static final int WINDOW_WIDTH = 1024;
    public static final int WINDOW_HEIGHT = 768;

    static final int POINTER_SIZE = 32;

    public Point {
        if (x < 0 || y < 0 || x >= WINDOW_WIDTH || y >= WINDOW_HEIGHT) {
            throw new Refusal("the point " + x + "," + y + " is outside the game's 1024x768 window");
        }
    }

    /** Moved no further than the window's edge. */
    public Point plus(Offset offset) {
        return new Point(
                Math.max(0, Math.min(x + offset.x(), WINDOW_WIDTH - 1)),
                Math.max(0, Math.min(y + offset.y(), WINDOW_HEIGHT - 1)));
    }

    /** Whether the two are as close as two clicks that one person aims at one button. */
    public boolean near(Point other) {
        return Math.abs(x - other.x) <= 16 && Math.abs(y - other.y) <= 8;
    }

    /** Whether a mouse pointer that points here may be drawn over that pixel. */
    boolean pointerCovers(int pixelX, int pixelY) {
        return pixelX >= x - 12 && pixelX < x + 24 && pixelY >= y - 4 && pixelY < y + POINTER_SIZE;
    }

    @Override
    public String toString() {
        return x + "," + y;
    }
}
