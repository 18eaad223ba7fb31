package sots.replayd.setup;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import sots.replayd.recipe.Step;
import sots.replayd.screen.Patch;
import sots.replayd.screen.Picture;
import sots.replayd.screen.Point;
import sots.replayd.screen.Region;
import sots.replayd.waiting.Stopwatch;

/** Watches the tiles that a screen may be known by, and knows for how long each has not changed. */
final class Settling {
    private final Step step;
    private final Point click;
    private final @Nullable Point pointer;
    private final Duration still;
    private final Map<Region, Watched> tiles = new LinkedHashMap<>();
    private final Stopwatch watched = new Stopwatch();

    private record Watched(Patch patch, Stopwatch unchanged) {}

    /** @param step the step that clicks on the screen */
    Settling(Step step, Point click, @Nullable Point pointer, Duration still) {
        this.step = step;
        this.click = click;
        this.pointer = pointer;
        this.still = still;
    }

    void update(Picture picture) {
        List<Region> regions = new ArrayList<>(Region.around(click).tiles());
        if (step.watchLastClick() && pointer != null) {
            regions.addAll(Region.around(pointer).tiles());
        }
        if (tiles.isEmpty()) {
            watched.restart();
        }
        for (Region tile : regions) {
            Watched before = tiles.get(tile);
            if (before == null || !before.patch().unchangedIn(picture)) {
                tiles.put(tile, new Watched(new Patch(picture, List.of(tile)), new Stopwatch()));
            }
        }
    }

    boolean allStill() {
        return tiles.values().stream().allMatch(tile -> tile.unchanged().past(still));
    }

    /** Whether a tile that is still has had time to show it. */
    boolean watchedLongEnough() {
        return watched.past(still.multipliedBy(11).dividedBy(10));
    }

    /** The tiles that are still, are not a flat colour and are clear of the pointer; empty if the button has none. */
    Optional<Sighting> sighting(Picture picture) {
        List<Region> regions = tiles.entrySet().stream()
                .filter(tile -> tile.getValue().unchanged().past(still)
                        && tile.getValue().patch().hasDetail())
                .filter(tile -> pointer == null || !tile.getValue().patch().under(pointer))
                .map(Map.Entry::getKey)
                .toList();
        return Collections.disjoint(regions, Region.around(click).tiles())
                ? Optional.empty()
                : Optional.of(new Sighting(step.subject(), click, picture, regions));
    }
}
