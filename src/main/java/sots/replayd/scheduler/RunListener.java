package sots.replayd.scheduler;

import sots.replayd.attempt.Attempt;
import sots.replayd.run.Report;

/** Told of what runs do, for metrics. It is called on a worker's thread, with no lock held. */
public interface RunListener {
    default void attempted(Attempt attempt) {}

    default void finished(Report report) {}
}
