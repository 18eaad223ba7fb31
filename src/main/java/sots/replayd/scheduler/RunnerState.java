package sots.replayd.scheduler;

import org.jspecify.annotations.Nullable;
import sots.replayd.attempt.Job;

/** Where one runner stands with one run. A runner that has no state has nothing to do with the run. */
sealed interface RunnerState {
    /** Whether the runner may have been changed for the run, which then cannot be done yet. */
    default boolean engaged() {
        return true;
    }

    /** The job that is kept for this runner. */
    default @Nullable Job job() {
        return null;
    }

    default @Nullable String obstacle() {
        return null;
    }

    /** @param obstacle what stood in the way the last time, so that the run still reads as waiting */
    record Acquiring(@Nullable Job job, @Nullable String obstacle) implements RunnerState {}

    /** @param help why its step may need a person */
    record InSession(
            @Nullable Job job, @Nullable Job last, @Nullable String help) implements RunnerState {}

    /** It plays no more, and is being put back as it was. */
    record Restoring() implements RunnerState {}

    /** Someone else has it, or it is out. It will try again. */
    record Blocked(String obstacle) implements RunnerState {
        @Override
        public boolean engaged() {
            return false;
        }
    }

    /** It has failed for good, and is not offered this run again. */
    record Lost(String why) implements RunnerState {
        @Override
        public boolean engaged() {
            return false;
        }
    }
}
