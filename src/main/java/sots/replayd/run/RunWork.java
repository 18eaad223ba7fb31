package sots.replayd.run;

import java.util.List;
import java.util.Optional;
import sots.replayd.plan.Assessment;
import sots.replayd.plan.Plan;
import sots.replayd.recipe.ScreenRecognizer;
import sots.replayd.setup.Operator;

/** A task under way: its plan, and what it leaves behind in the home. */
interface RunWork {
    Plan plan();

    /** For the next attempt. Empty for the lab's calibrated one. */
    default Optional<ScreenRecognizer> recognizer() {
        return Optional.empty();
    }

    default Optional<Operator> operator() {
        return Optional.empty();
    }

    /** Stores what has counted so far, and returns notes. Called after every attempt, so it must be idempotent. */
    default List<String> keep(Assessment assessment) {
        return List.of();
    }
}
