package sots.replayd.run;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import sots.replayd.attempt.Attempt;
import sots.replayd.plan.Verdict;
import sots.replayd.shim.Build;
import sots.replayd.store.Sha;

/** A line of a run's log. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "event")
public sealed interface Event {
    /** The first look at a guest has settled what the request left open. */
    record Inspected(Build build, Sha exe) implements Event {}

    record Attempted(Attempt attempt) implements Event {}

    record Noted(String text) implements Event {}

    /** The run was ended by something other than its plan. */
    record Ended(Verdict verdict, String reason) implements Event {}

    record Resumed() implements Event {}
}
