package sots.replayd.screen;

import java.util.ArrayList;
import java.util.List;
import sots.replayd.store.Refusal;

/** A rectangle in the game's window. */
public record Region(int x, int y, int width, int height) {
    private static final int TILE_WIDTH = 16;
    private static final int TILE_HEIGHT = 8;

    public Region {
        if (x < 0
                || y < 0
                || width < 1
                || height < 1
                || width > Point.WINDOW_WIDTH - x
                || height > Point.WINDOW_HEIGHT - y) {
            throw new Refusal("a region of " + width + "x" + height + " at " + x + "," + y
                    + " is not inside the game's 1024x768 window");
        }
    }

    /** A box that is small enough to lie inside a button. */
    public static Region around(Point click) {
        int width = 4 * TILE_WIDTH;
        int height = 2 * TILE_HEIGHT;
        return new Region(
                Math.max(0, Math.min(click.x() - width / 2, Point.WINDOW_WIDTH - width)),
                Math.max(0, Math.min(click.y() - height / 2, Point.WINDOW_HEIGHT - height)),
                width,
                height);
    }

    /** The pieces that are kept or dropped one by one when a screen is learned. */
    public List<Region> tiles() {
        List<Region> tiles = new ArrayList<>();
        for (int top = y; top < y + height; top += TILE_HEIGHT) {
            for (int left = x; left < x + width; left += TILE_WIDTH) {
                tiles.add(new Region(
                        left, top, Math.min(TILE_WIDTH, x + width - left), Math.min(TILE_HEIGHT, y + height - top)));
            }
        }
        return tiles;
    }
}
