package sots.replayd.setup;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import sots.replayd.screen.Patch;
import sots.replayd.screen.Picture;
import sots.replayd.screen.Point;
import sots.replayd.screen.Region;
import sots.replayd.waiting.Stopwatch;

/** Watches some tiles of the screen, and knows for how long each has not changed. */
final class Stillness {
    private final Map<Region, Watched> tiles = new LinkedHashMap<>();

    private record Watched(Patch patch, Stopwatch unchanged) {}

    Stillness(List<Region> regions, Picture first) {
        regions.forEach(tile -> tiles.put(tile, watch(tile, first)));
    }

    void update(Picture picture) {
        tiles.replaceAll((tile, watched) -> watched.patch().unchangedIn(picture) ? watched : watch(tile, picture));
    }

    /** The tiles that have been still for that long, that are not a flat colour, and that the pointer is not over. */
    List<Region> recognisable(Duration still, @Nullable Point pointer) {
        return tiles.entrySet().stream()
                .filter(tile -> tile.getValue().unchanged().past(still)
                        && tile.getValue().patch().hasDetail())
                .filter(tile -> pointer == null || !tile.getValue().patch().under(pointer))
                .map(Map.Entry::getKey)
                .toList();
    }

    boolean allStill(Duration still) {
        return tiles.values().stream().allMatch(watched -> watched.unchanged().past(still));
    }

    private static Watched watch(Region tile, Picture picture) {
        return new Watched(new Patch(picture, List.of(tile)), new Stopwatch());
    }
}
