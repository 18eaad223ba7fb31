package sots.replayd.screen;

import java.util.List;

/** The brightness of a rectangle of a picture, for its gradients. They say where edges are, whatever the colours. */
final class Luma {
    /** The least step in brightness, over two pixels, that counts as an edge. */
    static final int EDGE = 24;

    private final int left;
    private final int top;
    private final int width;
    private final short[] values;

    /** Covers {@code area}, moved by {@code centre} and then by up to {@code reach} in any direction. */
    Luma(Picture picture, Region area, Offset centre, int reach) {
        int margin = reach + 1;
        left = area.x() + centre.x() - margin;
        top = area.y() + centre.y() - margin;
        width = area.width() + 2 * margin;
        values = picture.brightness(left, top, width, area.height() + 2 * margin);
    }

    Luma(Picture picture, Region area) {
        this(picture, area, Offset.NONE, 0);
    }

    int index(int x, int y) {
        return (y - top) * width + x - left;
    }

    int width() {
        return width;
    }

    int at(int index) {
        return values[index];
    }

    int across(int index) {
        return values[index + 1] - values[index - 1];
    }

    int down(int index) {
        return values[index + width] - values[index - width];
    }

    /**
     * How much text the regions hold: the pixels on vertical edges or on horizontal ones, whichever are fewer. Letters
     * have both; lines do not.
     */
    int lettering(List<Region> regions) {
        int upright = 0;
        int level = 0;
        for (Region region : regions) {
            upright += edges(region, 1);
            level += edges(region, width);
        }
        return Math.min(upright, level);
    }

    int edges(Region region) {
        return edges(region, 1) + edges(region, width);
    }

    private int edges(Region region, int step) {
        int count = 0;
        for (int y = region.y(); y < region.bottom(); y++) {
            for (int i = index(region.x(), y), end = i + region.width(); i < end; i++) {
                count += Math.abs(values[i + step] - values[i - step]) >= EDGE ? 1 : 0;
            }
        }
        return count;
    }

    /** The correlation of the two pictures' gradients in that region. */
    double likeness(Luma other, Region region) {
        return correlation(other, region).value();
    }

    long energy(Region region) {
        return correlation(this, region).energy();
    }

    private Correlation correlation(Luma other, Region region) {
        Correlation correlation = new Correlation();
        for (int y = region.y(); y < region.bottom(); y++) {
            for (int x = region.x(); x < region.right(); x++) {
                int mine = index(x, y);
                int theirs = other.index(x, y);
                correlation.add(across(mine), down(mine), other.across(theirs), other.down(theirs));
            }
        }
        return correlation;
    }
}
