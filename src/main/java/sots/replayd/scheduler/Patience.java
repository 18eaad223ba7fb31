package sots.replayd.scheduler;

import java.time.Duration;

/**
 * How long the scheduler waits for a runner.
 *
 * @param outage how long a runner may keep failing before a run gives it up
 * @param betweenTries the pause before a runner that is held or out is tried again
 */
public record Patience(Duration outage, Duration betweenTries) {
    Duration betweenRecoveries() {
        return outage.dividedBy(6);
    }
}
