package sots.replayd.run;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A run's {@code request.json}. Its format also covers the run's log.
 * @param maxWait {@link Submission} explains it, and {@code next}
 * @param notes what accepting the request had to say
 */
public record Request(
        int format,
        Instant created,
        @Nullable String label,
        @Nullable String owner,
        @Nullable Duration maxWait,
        @JsonSetter(nulls = Nulls.AS_EMPTY) boolean next,
        RunSpec task,
        List<String> notes) {
    public static final int FORMAT = 1;
}
