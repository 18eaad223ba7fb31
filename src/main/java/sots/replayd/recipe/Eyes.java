package sots.replayd.recipe;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import sots.replayd.screen.Picture;
import sots.replayd.screen.Point;
import sots.replayd.waiting.Look;

/** How a {@link Player} tells screens apart: by a lab's references, or, while those are being learned, without. */
public interface Eyes {
    /** Whether the picture shows the step's screen. {@code pointer} is the last click of this game process. */
    Look<Picture> look(Step step, Picture picture, @Nullable Point pointer);

    /** Where to click on a screen that {@link #look} has just found. */
    Point clickOn(String screen);

    /** The screens and dialogs that are known and that the picture shows. */
    List<String> recognise(Picture picture, @Nullable Point pointer);

    Map<String, Point> answers();

    /** How long to wait for a screen, given how long the game may take. */
    default Duration patience(Duration deadline) {
        return deadline;
    }
}
