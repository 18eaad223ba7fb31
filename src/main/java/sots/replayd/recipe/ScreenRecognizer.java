package sots.replayd.recipe;

import java.time.Duration;
import java.util.Optional;
import sots.replayd.screen.Match;
import sots.replayd.screen.Picture;
import sots.replayd.screen.Point;
import sots.replayd.screen.Screens;
import sots.replayd.screen.Viewpoint;

/** How a {@link Player} tells screens apart: by a lab's references, or by those that a calibration is learning. */
public interface ScreenRecognizer {
    /** What one picture showed of the screen that a step waits for. */
    sealed interface Sight {}

    /** @param click where its button is in this picture */
    record Showing(Point click, Match match) implements Sight {}

    /** Something is there that will soon be known for the screen or not. */
    record Settling(String saw) implements Sight {}

    record NotShowing(String saw) implements Sight {}

    /** What the lab has stored by now. Its dialogs are answered in any run. */
    Screens stored();

    Sight look(Step step, Picture picture, Viewpoint viewpoint);

    /** Looks for any screen of the recipe, and learns nothing. */
    Match find(String screen, Picture picture, Viewpoint viewpoint);

    /** The screen that was clicked last, if it is still there and fit for another click. */
    Optional<Showing> again(String screen, Picture picture, Viewpoint viewpoint);

    /** False where the references expect the pointer on the last click. */
    default boolean parksPointer() {
        return true;
    }

    /** How much longer than the game a wait for a screen may take. */
    default Duration timeToLearn(Step step) {
        return Duration.ZERO;
    }

    /** Whether a person is being asked about the screen, so that a long wait means nothing. */
    default boolean asking() {
        return false;
    }

    /** The step up to whose click the game is to list a save of a very different turn in place of the input. */
    default Optional<Step> listsAnotherTurnUntil() {
        return Optional.empty();
    }

    /** Told of a picture that was taken while a step waited for a file. */
    default void glanced(Step step, Picture picture, Viewpoint viewpoint) {}

    default void clicked(String screen) {}

    default void answeredDialog() {}

    default void stepEnded(Step step) {}

    default void attemptFailed() {}
}
