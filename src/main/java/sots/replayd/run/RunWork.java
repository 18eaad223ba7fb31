package sots.replayd.run;

import java.util.List;
import sots.replayd.attempt.Attempt;
import sots.replayd.plan.Assessment;
import sots.replayd.plan.Plan;

/** A run under way: its plan, and what it stores outside its own folder. */
interface RunWork {
    Plan plan();

    /** Does the slow part of judging an attempt. Several workers call it at once, before the attempt is logged. */
    default void prepare(Attempt attempt) {}

    /** Stores what has counted so far, and returns notes. Called after every attempt, so it must be idempotent. */
    default List<String> keep(Assessment assessment) {
        return List.of();
    }

    /** Called once, when the run is done. */
    default void end() {}
}
