package sots.replayd.screen;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/** Finds lettering that the known pictures lack, such as a dialog's, whatever moves behind it. */
public final class NewLettering {
    private static final int CELL_WIDTH = 32;
    private static final int CELL_HEIGHT = 16;
    private static final int LEAST_LETTERING = 40;
    private static final double ALIKE = 0.6;

    private NewLettering() {}

    /**
     * Boxes of new lettering, those with the most first. Lettering that is only dimmed or lit is not new.
     *
     * @param scene one or more frames of the screen; only lettering that is in all of them counts
     */
    public static List<Region> of(List<Picture> scene, List<Picture> known) {
        List<Luma> frames = scene.stream().map(NewLettering::luma).toList();
        Luma first = frames.getFirst();
        List<Region> cells = Region.WINDOW.tiles(CELL_WIDTH, CELL_HEIGHT).stream()
                .filter(cell -> first.lettering(List.of(cell)) >= LEAST_LETTERING
                        && frames.stream().allMatch(frame -> first.likeness(frame, cell) >= ALIKE))
                .collect(Collectors.toCollection(ArrayList::new));
        for (Picture picture : known) {
            Luma before = luma(picture);
            cells.removeIf(cell -> Math.abs(first.likeness(before, cell)) >= ALIKE);
        }
        // One cell alone may be a star or a spark.
        return cells.stream()
                .filter(cell -> cells.stream().anyMatch(next -> next.y() == cell.y() && next.x() == cell.right()))
                .map(cell -> new Region(cell.x(), cell.y(), 2 * CELL_WIDTH, CELL_HEIGHT))
                .sorted(Comparator.comparingInt(box -> -first.lettering(List.of(box))))
                .toList();
    }

    /** The gradient energy of the picture's strongest new lettering; 0 if it has none. */
    public static long strength(Picture picture, List<Picture> known) {
        Luma luma = luma(picture);
        return of(List.of(picture), known).stream()
                .mapToLong(luma::energy)
                .max()
                .orElse(0);
    }

    private static Luma luma(Picture picture) {
        return new Luma(picture, Region.WINDOW);
    }
}
