package sots.replayd.run;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeName;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.annotation.Nulls;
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

    default Blame blame() {
        return new Blame(null, null, List.of());
    }

    /**
     * What a bisect has found.
     *
     * @param probes null if no bisect has begun
     * @param culpritHooks the hooks of all culprits; null until they are known
     */
    record Blame(
            @Nullable Integer probes,
            @Nullable List<String> culpritHooks,
            @JsonSetter(nulls = Nulls.AS_EMPTY) List<Conclusion.Culprit> culprits) {}

    @JsonTypeName("calibrate")
    record OfCalibration() implements RunResult {}

    @JsonTypeName("record")
    record OfRecording(
            String chain,
            @JsonSetter(nulls = Nulls.AS_EMPTY) int turnsReplayed,
            @Nullable Divergence divergence) implements RunResult {}

    @JsonTypeName("verify")
    record OfVerify(
            String chain,
            @Nullable Divergence unconfirmedDivergence,
            @Nullable Divergence divergence,
            @Nullable String replay,
            @JsonUnwrapped Blame blame)
            implements RunResult {}

    @JsonTypeName("bisect")
    record OfBisect(
            String chain,
            @Nullable Divergence divergence,
            @Nullable String replay,
            @JsonUnwrapped Blame blame) implements RunResult {}

    @JsonTypeName("sweep")
    record OfSweep(
            List<Conclusion.SweepRow> sweep, @Nullable Divergence divergence) implements RunResult {}

    /** The run's files cannot be read, so its kind is not known. */
    @JsonTypeName("damaged")
    record Unreadable() implements RunResult {}
}
