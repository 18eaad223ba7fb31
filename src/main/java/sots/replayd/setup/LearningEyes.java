package sots.replayd.setup;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import sots.replayd.recipe.Eyes;
import sots.replayd.recipe.Recipe;
import sots.replayd.screen.Picture;
import sots.replayd.screen.Point;

/** The eyes of one attempt of a calibration. They know no screen yet, and remember each one that they find. */
abstract class LearningEyes implements Eyes {
    final Recipe recipe;
    final Map<String, Point> clicks;
    final List<Sighting> sightings = new ArrayList<>();

    LearningEyes(Recipe recipe, Map<String, Point> clicks) {
        this.recipe = recipe;
        this.clicks = clicks;
    }

    @Override
    public Point clickOn(String screen) {
        return requireNonNull(clicks.get(screen));
    }

    @Override
    public List<String> recognise(Picture picture, @Nullable Point pointer) {
        return List.of();
    }

    @Override
    public Map<String, Point> answers() {
        return Map.of();
    }
}
