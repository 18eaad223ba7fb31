package sots.replayd.screen;

import java.util.ArrayList;
import java.util.List;
import sots.replayd.store.Refusal;

/** A rectangle in the game's window. */
public record Region(int x, int y, int width, int height) {
    public static final Region WINDOW = new Region(0, 0, Point.WINDOW_WIDTH, Point.WINDOW_HEIGHT);

    private static final int BUTTON_WIDTH = 64;
    private static final int BUTTON_HEIGHT = 16;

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
        int width = BUTTON_WIDTH;
        int height = BUTTON_HEIGHT;
        return new Region(
                Math.max(0, Math.min(click.x() - width / 2, Point.WINDOW_WIDTH - width)),
                Math.max(0, Math.min(click.y() - height / 2, Point.WINDOW_HEIGHT - height)),
                width,
                height);
    }

    public static Region enclosing(List<Region> regions) {
        int left = regions.stream().mapToInt(Region::x).min().orElseThrow();
        int top = regions.stream().mapToInt(Region::y).min().orElseThrow();
        int right = regions.stream().mapToInt(Region::right).max().orElseThrow();
        int bottom = regions.stream().mapToInt(Region::bottom).max().orElseThrow();
        return new Region(left, top, right - left, bottom - top);
    }

    /** Moved no further than the window's edge. */
    public Region plus(Offset offset) {
        return new Region(
                Math.max(0, Math.min(x + offset.x(), Point.WINDOW_WIDTH - width)),
                Math.max(0, Math.min(y + offset.y(), Point.WINDOW_HEIGHT - height)),
                width,
                height);
    }

    int right() {
        return x + width;
    }

    int bottom() {
        return y + height;
    }

    boolean fitsOneButton() {
        return width <= BUTTON_WIDTH && height <= BUTTON_HEIGHT;
    }

    /** 0 for a point inside. */
    int distanceTo(Point point) {
        int across = Math.max(x - point.x(), point.x() - right());
        int down = Math.max(y - point.y(), point.y() - bottom());
        return Math.max(0, Math.max(across, down));
    }

    List<Region> tiles(int across, int down) {
        List<Region> tiles = new ArrayList<>();
        for (int top = y; top < bottom(); top += down) {
            for (int left = x; left < right(); left += across) {
                tiles.add(new Region(left, top, Math.min(across, right() - left), Math.min(down, bottom() - top)));
            }
        }
        return tiles;
    }
}
