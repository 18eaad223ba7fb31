package sots.replayd.setup;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
final class UnattendedEyes extends LearningEyes {
    private final Duration still;
    private @Nullable Step watching;
    private @Nullable Settling settling;
    /** The picture that the last click was made on. */
    private @Nullable Picture clicked;

    UnattendedEyes(Recipe recipe, Map<String, Point> clicks, Duration still) {
        super(recipe, clicks);
        this.still = still;
    }

    @Override
    public Look<Picture> look(Step step, Picture picture, @Nullable Point pointer) {
        Point click = clickOn(step.subject());
        if (!step.equals(watching) || settling == null) {
            watching = step;
            settling = new Settling(recipe.clickOn(step.subject()), click, pointer, still);
        }
        settling.update(picture);
        // A turn may be over before we look, and then the map is as it was.
        if (clicked != null
                && pointer != null
                && step.within() != Step.Within.TURN
                && !changed(clicked, picture, click, pointer)) {
            return Look.notYet("nothing changed after the click");
        }
        Optional<Sighting> sighting = settling.allStill() ? settling.sighting(picture) : Optional.empty();
        if (sighting.isEmpty()) {
            return Look.notYet("no button settled at " + click
                    + "; if it is elsewhere or animated, calibrate without --unattended");
        }
        sightings.add(sighting.get());
        clicked = step.click() == null ? null : picture;
        return Look.met(picture);
    }

    private static boolean changed(Picture before, Picture now, Point next, Point pointer) {
        return Stream.of(next, pointer)
                .anyMatch(point -> !new Patch(before, List.of(Region.around(point))).matches(now, pointer));
    }
}
