package sots.replayd.recipe;

import java.time.Duration;
import java.util.Optional;
import sots.replayd.screen.Match;
import sots.replayd.screen.Picture;
import sots.replayd.screen.Point;
import sots.replayd.screen.Screens;
import sots.replayd.screen.Viewpoint;

/** How a {@link RecipePlayer} tells screens apart: by a lab's references, or by those that a calibration is learning. */
public interface ScreenRecognizer {
    /** What one picture showed of the screen that a step waits for. */
    sealed interface Recognition {
        /** The place that is most like the screen's reference, even if it is too dim or too different to count. */
        Match match();
    }

    /** @param click where its button is in this picture */
    record Showing(Point click, Match match) implements Recognition {}

    /** The screen may be there, but it must be watched a little longer to be sure. */
    record Settling(String saw, Match match) implements Recognition {
        public Settling(String saw) {
            this(saw, Match.NOTHING);
        }
    }

    record NotShowing(String saw, Match match) implements Recognition {
        public NotShowing(String saw) {
            this(saw, Match.NOTHING);
        }
    }

    /** What the lab has stored by now. Its dialogs are answered in any run. */
    Screens stored();

    Recognition look(Step step, Picture picture, Viewpoint viewpoint);

    /** Looks for any screen of the recipe, and learns nothing. */
    Match find(String screen, Picture picture, Viewpoint viewpoint);

    /** The screen that was clicked last, if it is still there and fit for another click. */
    Optional<Showing> again(String screen, Picture picture, Viewpoint viewpoint);

    /** Whether to move the pointer away after a click. False if the references were learned with it left there. */
    default boolean parksPointer() {
        return true;
    }

    /** The time to add to a step's deadline for learning its screen. */
    default Duration timeToLearn(Step step) {
        return Duration.ZERO;
    }

    /** Whether the operator is being asked about the screen. The step does not become overdue meanwhile. */
    default boolean asking() {
        return false;
    }

    /**
     * If present, the Load dialog must list a save of a very different turn in place of the input, until this step's
     * click.
     */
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
