package sots.replayd.screen;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The gradients of one button or one line of text, to compare with a picture at any offset. */
final class Lettering {
    private static final int CELL = 8;
    private static final int MOST_PIXELS = 2048;
    private static final int STRIPS = 3;

    /** By how much one strip may score below the whole. Two labels often differ in one word only. */
    private static final double STRIP_ALLOWANCE = 0.15;

    /** If the pointer or the screen's edge hides more than this share of the lettering, it scores 0. */
    private static final double MOST_HIDDEN = 0.7;

    private final Region bounds;
    private final List<Pixel> pixels = new ArrayList<>();
    private final long energy;
    private final int lightFrom;
    private final int darkUpTo;

    record Pixel(int x, int y, int brightness, int across, int down) {
        int energy() {
            return across * across + down * down;
        }
    }

    /** Leaves out the flat parts, since all that they could show is what moves behind a translucent button. */
    Lettering(Picture picture, List<Region> regions) {
        bounds = Region.enclosing(regions);
        Luma luma = new Luma(picture, bounds);
        List<Region> all = regions.stream()
                .flatMap(region -> region.tiles(CELL, CELL).stream())
                .toList();
        List<Region> edged = all.stream().filter(cell -> luma.edges(cell) > 0).toList();
        List<Region> cells = edged.isEmpty() ? all : edged;
        // Odd, so that the pixels that are taken do not all lie in the same columns.
        int step = (cells.size() * CELL * CELL / MOST_PIXELS) | 1;
        int count = 0;
        for (Region cell : cells) {
            for (int i = 0; i < cell.width() * cell.height(); i++) {
                if (count++ % step == 0) {
                    int x = cell.x() + i % cell.width();
                    int y = cell.y() + i / cell.width();
                    int at = luma.index(x, y);
                    pixels.add(new Pixel(x, y, luma.at(at), luma.across(at), luma.down(at)));
                }
            }
        }
        pixels.sort(Comparator.comparingInt(Pixel::x));
        energy = pixels.stream().mapToLong(Pixel::energy).sum();
        int[] levels = pixels.stream().mapToInt(Pixel::brightness).sorted().toArray();
        int darkest = levels[levels.length / 50];
        int lightest = levels[levels.length - 1 - levels.length / 50];
        darkUpTo = darkest + (lightest - darkest) / 3;
        lightFrom = lightest - (lightest - darkest) / 3;
    }

    Region bounds() {
        return bounds;
    }

    /** From left to right. */
    List<Pixel> pixels() {
        return pixels;
    }

    /** @param pointer leaves out the pixels that a pointer there may cover */
    double score(Picture picture, Luma luma, Offset offset, @Nullable Point pointer) {
        Correlation[] strips = new Correlation[STRIPS];
        Arrays.setAll(strips, _ -> new Correlation());
        long passed = 0;
        for (Pixel pixel : pixels) {
            int x = pixel.x() + offset.x();
            int y = pixel.y() + offset.y();
            if (visible(picture, x, y, pointer)) {
                int at = luma.index(x, y);
                strips[(int) (passed * STRIPS / (energy + 1))].add(
                        pixel.across(), pixel.down(), luma.across(at), luma.down(at));
            }
            passed += pixel.energy();
        }
        Correlation whole = new Correlation();
        double weakest = 1;
        for (Correlation strip : strips) {
            whole.add(strip);
            if (strip.energy() * STRIPS > (1 - MOST_HIDDEN) * energy) {
                weakest = Math.min(weakest, strip.value());
            }
        }
        return whole.energy() < (1 - MOST_HIDDEN) * energy
                ? 0
                : Math.max(0, Math.min(whole.value(), weakest + STRIP_ALLOWANCE));
    }

    Shade shade(Picture picture, Offset offset, @Nullable Point pointer) {
        int[] light = new int[4];
        int[] dark = new int[4];
        for (Pixel pixel : pixels) {
            int x = pixel.x() + offset.x();
            int y = pixel.y() + offset.y();
            int[] sums = pixel.brightness() >= lightFrom ? light : pixel.brightness() <= darkUpTo ? dark : null;
            if (sums != null && visible(picture, x, y, pointer)) {
                int colour = picture.pixel(x, y);
                sums[0] += colour >> 16;
                sums[1] += (colour >> 8) & 0xff;
                sums[2] += colour & 0xff;
                sums[3]++;
            }
        }
        return new Shade(mean(light), mean(dark));
    }

    private static boolean visible(Picture picture, int x, int y, @Nullable Point pointer) {
        return picture.contains(x, y) && (pointer == null || !pointer.pointerCovers(x, y));
    }

    private static int mean(int[] sums) {
        int count = Math.max(1, sums[3]);
        return (sums[0] / count) << 16 | (sums[1] / count) << 8 | (sums[2] / count);
    }
}
