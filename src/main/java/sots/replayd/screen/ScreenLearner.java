package sots.replayd.screen;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Learns a screen from many frames of it: which tiles around its buttons keep their lettering, and how they vary. */
public final class ScreenLearner {
    private static final int TILE_WIDTH = 16;
    private static final int TILE_HEIGHT = 8;

    /** The correlation that a tile must keep with its median in every frame. */
    private static final double STEADY = 0.7;

    private static final int LEAST_EDGES = 12;
    private static final int LEAST_LETTERING = 24;

    /** The share of a box's edges that must stay. Below it, what is left is a border or part of a word. */
    private static final double LEAST_KEPT = 0.5;

    private ScreenLearner() {}

    /**
     * Empty if the first box has no lettering that stays. A later box that has none is left out.
     *
     * @param whole the picture to keep; the frames need only cover the boxes
     */
    public static Optional<LearnedScreen> learn(Picture whole, List<Picture> frames, List<Region> boxes) {
        Picture median = whole.withMedianOf(frames, boxes);
        List<Region> regions = new ArrayList<>();
        for (Region box : boxes) {
            regions.addAll(steadyTiles(median, frames, box));
            if (regions.isEmpty()) {
                return Optional.empty();
            }
        }
        return Optional.of(LearnedScreen.from(median, regions, frames));
    }

    /**
     * Whether the colours are alike in both halves of the frames. That holds for a pulsing glow, but not for a fade.
     */
    public static boolean atRest(LearnedScreen learned, List<Picture> frames) {
        int half = frames.size() / 2;
        return LearnedScreen.from(learned.picture(), learned.regions(), frames.subList(0, half))
                .litLike(LearnedScreen.from(learned.picture(), learned.regions(), frames.subList(half, frames.size())));
    }

    /** Whether the last frame has lettering in that box, and all the others have the same. */
    public static boolean keepsLettering(List<Picture> frames, Region box) {
        return !steadyTiles(frames.getLast(), frames, box).isEmpty();
    }

    public static boolean hasLettering(Picture picture, List<Region> regions) {
        return new Luma(picture, Region.enclosing(regions)).lettering(regions) >= LEAST_LETTERING;
    }

    private static List<Region> steadyTiles(Picture median, List<Picture> frames, Region box) {
        Luma expected = new Luma(median, box);
        List<Luma> seen = frames.stream().map(frame -> new Luma(frame, box)).toList();
        List<Region> tiles = box.tiles(TILE_WIDTH, TILE_HEIGHT).stream()
                .filter(tile -> expected.edges(tile) >= LEAST_EDGES
                        && seen.stream().allMatch(frame -> expected.likeness(frame, tile) >= STEADY))
                .toList();
        boolean enough = expected.lettering(tiles) >= LEAST_LETTERING
                && tiles.stream().mapToInt(expected::edges).sum() >= LEAST_KEPT * expected.edges(box);
        return enough ? tiles : List.of();
    }
}
