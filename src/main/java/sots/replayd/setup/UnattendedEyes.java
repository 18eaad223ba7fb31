package sots.replayd.setup;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import sots.replayd.recipe.Recipe;
import sots.replayd.recipe.Step;
import sots.replayd.screen.Patch;
import sots.replayd.screen.Picture;
import sots.replayd.screen.Point;
import sots.replayd.screen.Region;
import sots.replayd.waiting.Look;

/**
 * Finds screens with no references and no operator. A screen has come when something has changed around the last
 * click or the next, and the next click's box has settled on something that is not a flat colour.
 */
final class UnattendedEyes implements LearningEyes {
    private final Recipe recipe;
    private final Map<String, Point> clicks;
    private final Duration still;
    private final List<Sighting> sightings = new ArrayList<>();
    private @Nullable Step watching;
    private @Nullable Stillness button;
    private @Nullable Stillness lastClick;
    /** The picture that the last click was made on. */
    private @Nullable Sighting clicked;

    UnattendedEyes(Recipe recipe, Map<String, Point> clicks, Duration still) {
        this.recipe = recipe;
        this.clicks = clicks;
        this.still = still;
    }

    @Override
    public Look<Picture> look(Step step, Picture picture, @Nullable Point pointer) {
        Region box = Region.around(clickOn(step.subject()));
        List<Region> lastBox =
                pointer == null ? List.of() : Region.around(pointer).tiles();
        if (!step.equals(watching) || button == null || lastClick == null) {
            watching = step;
            button = new Stillness(box.tiles(), picture);
            lastClick = new Stillness(recipe.clickOn(step.subject()).watchLastClick() ? lastBox : List.of(), picture);
        }
        button.update(picture);
        lastClick.update(picture);
        if (clicked != null && pointer != null && !changedSince(clicked.picture(), picture, box, pointer)) {
            // The turn may be over before we look, and then the map is as it was.
            if (step.within() != Step.Within.TURN) {
                return Look.notYet("nothing changed after the click");
            }
        }
        List<Region> regions = new ArrayList<>(button.recognisable(still, pointer));
        if (regions.isEmpty() || !button.allStill(still) || !lastClick.allStill(still)) {
            return Look.notYet("no button settled at " + clickOn(step.subject())
                    + "; if it is animated, calibrate without --unattended");
        }
        regions.addAll(lastClick.recognisable(still, pointer));
        Sighting sighting = new Sighting(step.subject(), picture, regions);
        sightings.add(sighting);
        clicked = step.click() == null ? null : sighting;
        return Look.met(picture);
    }

    private static boolean changedSince(Picture before, Picture now, Region next, Point pointer) {
        return Stream.of(next, Region.around(pointer))
                .anyMatch(box -> !new Patch(before, List.of(box)).matches(now, pointer));
    }

    @Override
    public Point clickOn(String screen) {
        return requireNonNull(clicks.get(screen));
    }

    @Override
    public List<Sighting> sightings() {
        return sightings;
    }
}
