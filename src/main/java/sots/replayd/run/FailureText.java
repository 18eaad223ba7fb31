package sots.replayd.run;

import java.io.UncheckedIOException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import sots.replayd.attempt.RunnerFault;
import sots.replayd.store.Refusal;

/** Turns whatever ended a run into its reason. */
public final class FailureText {
    private static final Logger LOG = LoggerFactory.getLogger(FailureText.class);

    private FailureText() {}

    public static String of(RuntimeException e) {
        if (e instanceof Refusal || e instanceof RunnerFault || e instanceof UncheckedIOException) {
            return String.valueOf(e.getMessage());
        }
        LOG.error("a fault in replayd itself", e);
        return "a fault in replayd itself, which the daemon's log has in full: " + e;
    }
}
