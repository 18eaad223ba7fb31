package sots.replayd.recipe;

import org.jspecify.annotations.Nullable;
import sots.replayd.screen.Picture;

/** Is told what a {@link RecipePlayer} does, for the run's status and the attempt's evidence. */
public interface StepListener {
    /** @param screen the screen that the step waits for, if it waits for one */
    void step(String name, @Nullable String screen);

    void saw(Picture picture);

    /** @param why null when the step has gone on, or has ended */
    void needsHelp(@Nullable String why);

    /** The picture that a click was made on. Called after the click, while the game is busy with it. */
    void clicked(String screen, Picture picture);
}
