package sots.replayd.run;

import java.time.Instant;
import org.jspecify.annotations.Nullable;
import sots.replayd.plan.Verdict;

/** How far a run has come. */
public sealed interface RunStatus {
    record Queued() implements RunStatus {}

    /** @param reason who has the runners, or what is wrong with them */
    record Waiting(String reason) implements RunStatus {}

    /** @param help why a step may need a person, while one does */
    record Running(@Nullable String help, @Nullable Long estimateSeconds) implements RunStatus {}

    record Done(Verdict verdict, String reason, Instant finished) implements RunStatus {}
}
