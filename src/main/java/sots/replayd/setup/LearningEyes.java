package sots.replayd.setup;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import sots.replayd.recipe.Eyes;
import sots.replayd.screen.Picture;
import sots.replayd.screen.Point;

/** The eyes of one attempt of a calibration. They know no screen yet, and remember each one that they find. */
interface LearningEyes extends Eyes {
    List<Sighting> sightings();

    @Override
    default List<String> recognise(Picture picture, @Nullable Point pointer) {
        return List.of();
    }

    @Override
    default Map<String, Point> answers() {
        return Map.of();
    }
}
