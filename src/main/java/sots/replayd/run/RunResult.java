package sots.replayd.run;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeName;
import java.util.List;
import org.jspecify.annotations.Nullable;
import sots.replayd.plan.Conclusion;
import sots.replayd.plan.Divergence;

/** The part of a report that depends on the kind of run. What is found at the end is null until then. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
public sealed interface RunResult {
    default String kind() {
        return getClass().getAnnotation(JsonTypeName.class).value();
    }

    default @Nullable String chain() {
        return null;
    }

    default @Nullable Divergence divergence() {
        return null;
    }

    /** The command that plays the divergent turn again. */
    default @Nullable String replay() {
        return null;
    }

    @JsonTypeName("calibrate")
    record OfCalibration() implements RunResult {}

    @JsonTypeName("record")
    record OfRecording(String chain, @Nullable Divergence divergence) implements RunResult {}

    @JsonTypeName("verify")
    record OfVerify(
            String chain,
            @Nullable Divergence divergence,
            @Nullable String replay) implements RunResult {}

    @JsonTypeName("bisect")
    record OfBisect(
            String chain,
            int probes,
            @Nullable List<String> culpritHooks,
            @Nullable Divergence divergence,
            @Nullable String replay)
            implements RunResult {}

    @JsonTypeName("sweep")
    record OfSweep(
            List<Conclusion.SweepRow> sweep, @Nullable Divergence divergence) implements RunResult {}

    /** The run's files cannot be read, so its kind is not known. */
    @JsonTypeName("damaged")
    record Unreadable() implements RunResult {}
}
