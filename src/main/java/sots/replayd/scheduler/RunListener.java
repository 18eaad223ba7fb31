package sots.replayd.scheduler;

import sots.replayd.attempt.Attempt;
import sots.replayd.run.Report;

/** Told of what runs do, for metrics and notifications. It is called on a worker's thread, with no lock held. */
public interface RunListener {
    default void attempted(Attempt attempt) {}

    default void finished(Report report) {}

    default void needsHelp(Report report) {}

    /** Tells this listener, and then the other. */
    default RunListener and(RunListener other) {
        RunListener first = this;
        return new RunListener() {
            @Override
            public void attempted(Attempt attempt) {
                first.attempted(attempt);
                other.attempted(attempt);
            }

            @Override
            public void finished(Report report) {
                first.finished(report);
                other.finished(report);
            }

            @Override
            public void needsHelp(Report report) {
                first.needsHelp(report);
                other.needsHelp(report);
            }
        };
    }
}
