package sots.replayd.run;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A run's {@code request.json}. Its format also covers the run's log.
 *
 * @param maxWait how long the run may go without a VM before it gives up
 * @param notes what accepting the request had to say
 */
public record Request(
        int format,
        Instant created,
        @Nullable String label,
        @Nullable Duration maxWait,
        RunSpec task,
        List<String> notes) {
    public static final int FORMAT = 1;
}
