package sots.replayd.run;

import java.util.List;
import sots.replayd.plan.Assessment;
import sots.replayd.plan.Plan;

/** A run under way: its plan, and what it stores outside its own folder. */
interface RunWork {
    Plan plan();

    /** Stores what has counted so far, and returns notes. Called after every attempt, so it must be idempotent. */
    default List<String> keep(Assessment assessment) {
        return List.of();
    }

    /** Called once, when the run is done. */
    default void end() {}
}
