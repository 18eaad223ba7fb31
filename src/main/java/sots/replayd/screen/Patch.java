package sots.replayd.screen;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The pixels of some regions of a picture, to be found again in the same place. */
public final class Patch {
    /** How far a colour channel may drift. A greyed-out button is much further from a live one. */
    private static final int TOLERANCE = 20;

    private static final double MATCH = 0.985;
    private static final int CONTRAST = 40;

    private final int[] xs;
    private final int[] ys;
    private final int[] colours;

    public Patch(Picture picture, List<Region> regions) {
        int size = regions.stream()
                .mapToInt(region -> region.width() * region.height())
                .sum();
        xs = new int[size];
        ys = new int[size];
        colours = new int[size];
        int i = 0;
        for (Region region : regions) {
            for (int y = region.y(); y < region.y() + region.height(); y++) {
                for (int x = region.x(); x < region.x() + region.width(); x++, i++) {
                    xs[i] = x;
                    ys[i] = y;
                    colours[i] = picture.pixel(x, y);
                }
            }
        }
    }

    /** @param pointer where the last click was, or null if the pointer may be anywhere */
    public boolean matches(Picture picture, @Nullable Point pointer) {
        return score(picture, pointer) >= MATCH;
    }

    /** The share of pixels that are as they were, leaving out those that the pointer may cover. */
    public double score(Picture picture, @Nullable Point pointer) {
        Point ignored = pointer != null ? pointer : firstDifference(picture);
        int compared = 0;
        int same = 0;
        for (int i = 0; i < colours.length; i++) {
            if (ignored == null || !ignored.pointerCovers(xs[i], ys[i])) {
                compared++;
                same += distance(colours[i], picture.pixel(xs[i], ys[i])) <= TOLERANCE ? 1 : 0;
            }
        }
        // A patch that the pointer hides nearly whole is no evidence.
        return compared * 4 < colours.length ? 0 : (double) same / Math.max(1, compared);
    }

    /** Whether no pixel at all has changed. */
    public boolean unchangedIn(Picture picture) {
        return firstDifference(picture) == null;
    }

    /** Whether there is anything to recognise: a flat colour would match a black or fading screen too. */
    public boolean hasDetail() {
        return Arrays.stream(colours).anyMatch(colour -> distance(colour, colours[0]) > CONTRAST);
    }

    /** Whether the pointer may be drawn over any of it. */
    public boolean under(Point pointer) {
        return IntStream.range(0, xs.length).anyMatch(i -> pointer.pointerCovers(xs[i], ys[i]));
    }

    private @Nullable Point firstDifference(Picture picture) {
        Point topmost = null;
        for (int i = 0; i < colours.length; i++) {
            if ((topmost == null || ys[i] < topmost.y())
                    && distance(colours[i], picture.pixel(xs[i], ys[i])) > TOLERANCE) {
                topmost = new Point(xs[i], ys[i]);
            }
        }
        return topmost;
    }

    private static int distance(int a, int b) {
        int most = 0;
        for (int shift = 0; shift <= 16; shift += 8) {
            most = Math.max(most, Math.abs(((a >> shift) & 0xff) - ((b >> shift) & 0xff)));
        }
        return most;
    }
}
