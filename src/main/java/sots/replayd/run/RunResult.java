package sots.replayd.run;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeName;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import sots.replayd.checksum.AcceptAudit;
import sots.replayd.plan.ChainComparison;
import sots.replayd.plan.Conclusion;
import sots.replayd.plan.Divergence;
import sots.replayd.plan.Verdict;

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
            @Nullable Divergence divergence,
            @Nullable ChainComparison like)
            implements RunResult {}

    @JsonTypeName("verify")
    record OfVerify(
            String chain,
            @Nullable String engine,
            @Nullable Divergence unconfirmedDivergence,
            @Nullable Divergence divergence,
            @JsonSetter(nulls = Nulls.AS_EMPTY) List<Divergence> laterDivergences,
            @Nullable AcceptAudit accepted,
            @Nullable String replay,
            @JsonUnwrapped Blame blame)
            implements RunResult {}

    /** Its divergence is that of the chain that gives the run its verdict. */
    @JsonTypeName("suite")
    record OfSuite(List<ChainResult> chains) implements RunResult {
        /** Only that chain has a replay command. */
        Optional<ChainResult> worstChain() {
            return chains.stream()
                    .filter(chain -> chain.found().replay() != null)
                    .findFirst();
        }

        public Optional<OfVerify> worst() {
            return worstChain().map(ChainResult::found);
        }

        @Override
        public @Nullable Divergence divergence() {
            return worst().map(OfVerify::divergence).orElse(null);
        }

        @Override
        public @Nullable String replay() {
            return worst().map(OfVerify::replay).orElse(null);
        }

        @Override
        public Blame blame() {
            return worst().map(OfVerify::blame).orElseGet(RunResult.super::blame);
        }
    }

    /**
     * One chain of a suite. The verdict and the reason are null until the run is done.
     *
     * @param shim what the user did not give of it is this chain's own; null for an engine
     */
    record ChainResult(
            Report.@Nullable PlayedBuild shim,
            int firstTurn,
            int turnsTotal,
            @Nullable Verdict verdict,
            @Nullable String reason,
            OfVerify found) {}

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
