package sots.replayd.screen;

import sots.replayd.store.Refusal;

/** A place in the game's window, which is 1024×768 at the top left of the desktop. */
public record Point(int x, int y) {
    public static final int WINDOW_WIDTH = 1024;
    public static final int WINDOW_HEIGHT = 768;

    public Point {
        if (x < 0 || y < 0 || x >= WINDOW_WIDTH || y >= WINDOW_HEIGHT) {
            throw new Refusal("the point " + x + "," + y + " is outside the game's 1024x768 window");
        }
    }

    /** Whether a mouse pointer that points here may be drawn over that pixel. */
    boolean pointerCovers(int pixelX, int pixelY) {
        return pixelX >= x - 12 && pixelX < x + 24 && pixelY >= y - 4 && pixelY < y + 32;
    }

    @Override
    public String toString() {
        return x + "," + y;
    }
}
