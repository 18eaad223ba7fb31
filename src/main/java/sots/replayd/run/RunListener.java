package sots.replayd.run;

import sots.replayd.attempt.Attempt;

/** Told of what runs do, for metrics. Called under the scheduler's lock, so it must be quick. */
public interface RunListener {
    void attempted(Attempt attempt);

    void finished(Report report);
}
