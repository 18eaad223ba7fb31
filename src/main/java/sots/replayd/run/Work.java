package sots.replayd.run;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import sots.replayd.plan.Assessment;
import sots.replayd.plan.Plan;
import sots.replayd.recipe.Eyes;
import sots.replayd.setup.Operator;

/** A task under way: its plan, and what it leaves behind in the home. */
interface Work {
    Plan plan();

    /** Null for the lab's calibrated eyes. */
    default @Nullable Eyes eyesFor(int attempt) {
        return null;
    }

    default Optional<Operator> operator() {
        return Optional.empty();
    }

    /** Stores what has counted so far, and returns notes. Called after every attempt, so it must be idempotent. */
    default List<String> keep(Assessment assessment) {
        return List.of();
    }
}
