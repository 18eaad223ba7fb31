package sots.replayd.api;

import com.fasterxml.jackson.annotation.JsonValue;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import sots.replayd.attempt.Attempt;
import sots.replayd.checksum.AcceptAudit;
import sots.replayd.checksum.AcceptRules;
import sots.replayd.checksum.Digest;
import sots.replayd.plan.Conclusion;
import sots.replayd.plan.Verdict;
import sots.replayd.run.Report;
import sots.replayd.shim.ShimConfig;
import sots.replayd.shim.Trace;
import sots.replayd.store.Printable;
import sots.replayd.store.Sha;

/**
 * A run in REST and in {@code --json}. It is flat, and a key that is not of its kind is null or empty.
 *
 * @param reason why the run ended as it did, or what it is waiting for
 * @param retries how many attempts did not count; {@code retried} lists them
 * @param divergences the divergence, and those of later turns
 * @param chains of a suite: a verify for each chain
 * @param replay the command that plays the divergent turn again
 */
public record RunView(
        int format,
        int id,
        String kind,
        @Nullable String label,
        @Nullable String owner,
        @Nullable String chain,
        boolean chainRemoved,
        @Nullable String engine,
        State state,
        @Nullable Verdict verdict,
        @Nullable String reason,
        Instant created,
        @Nullable Instant expectedStart,
        @Nullable Instant finished,
        @Nullable Shim shim,
        int firstTurn,
        int turnsTotal,
        int turnsDone,
        int turnsRelabelled,
        int turnsReplayed,
        int retries,
        @Nullable Long estimateSeconds,
        @Nullable DivergenceView unconfirmedDivergence,
        @Nullable DivergenceView divergence,
        List<DivergenceView> divergences,
        List<DifferingField> differingFields,
        @Nullable AcceptAudit accepted,
        @Nullable String replay,
        @Nullable List<String> culpritHooks,
        List<CulpritView> culprits,
        @Nullable Integer probes,
        List<Setting> sweep,
        List<Turn> turns,
        Map<String, Trace.Counts> hookTotals,
        List<Retry> retried,
        List<RunView> chains,
        @Nullable LastMatchView lastMatched,
        @Nullable ComparisonView like,
        boolean pruned,
        boolean canBisect,
        boolean canRetry,
        @Nullable Integer bisectOf,
        @Nullable Integer retryOf,
        List<Integer> bisects,
        List<Integer> retriedBy,
        List<String> notes) {

    public enum State {
        QUEUED,
        RUNNING,
        WAITING,
        DONE;

        @JsonValue
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public record Shim(Sha dll, @Nullable String buildId, ShimConfig cfg, boolean newCode) {
        static Shim of(Report.PlayedBuild build) {
            return new Shim(
                    build.dll(), build.buildId(), build.cfg(), build.cfg().testsAnyHook());
        }
    }

    /** A turn that counted. One that {@code crashed} has an empty root. */
    public record Turn(
            @Nullable String chain,
            int turn,
            String purpose,
            String root,
            boolean crashed,
            Attempt.Reached reached,
            @Nullable String relabelling,
            boolean accepted,
            int vm,
            Map<String, Trace.Counts> hooks) {
        static Turn of(Report.CountedTurn turn, @Nullable String chain, boolean brief) {
            return new Turn(
                    chain,
                    turn.turn(),
                    turn.purpose().toString(),
                    Objects.toString(turn.root(), ""),
                    turn.root() == null,
                    turn.reached(),
                    turn.relabelling(),
                    turn.accepted(),
                    turn.vm(),
                    brief ? Map.of() : turn.hooks());
        }
    }

    public record Retry(int attempt, int turn, int vm, String reason) {
        static Retry of(Report.RetriedAttempt retry) {
            return new Retry(retry.attempt(), retry.turn(), retry.vm(), retry.reason());
        }
    }

    /** Hooks that fail the turn together, and the leaves that they move. */
    public record CulpritView(List<String> hooks, boolean crashes, List<LeafView> differences) {
        static CulpritView of(Conclusion.Culprit culprit) {
            return new CulpritView(culprit.hooks(), culprit.crashes(), LeafView.of(culprit.differences()));
        }
    }

    /** A row of a sweep. */
    public record Setting(
            String setting,
            Digest root,
            Sha save,
            @Nullable String relabelling,
            List<LeafView> moved,
            List<Trace.ControlWord> controlWords) {
        static Setting of(Conclusion.SweepRow row) {
            return new Setting(
                    row.setting(),
                    row.root(),
                    row.save(),
                    row.relabelling(),
                    LeafView.of(row.moved()),
                    row.controlWords());
        }
    }

    /** A recording that is compared with an older chain. {@link ChainComparison} explains the components. */
    public record ComparisonView(
            String chain,
            int sameThrough,
            @Nullable Integer partsAt,
            List<String> subsystems,
            List<LeafView> differences) {}

    /** {@link LastMatch} explains the components. */
    public record LastMatchView(
            @Nullable Integer run,
            @Nullable String label,
            Shim shim,
            @Nullable Instant finished) {}

    public static RunView of(Report report) {
        return new RunViewMaker(RunLinks.NONE, false).view(report);
    }

    /** One rule for each difference, as a file for {@code --accept} that lacks only the reasons. */
    public String rulesToAccept() {
        return Stream.concat(Stream.of(this), chains.stream())
                .flatMap(verify -> verify.divergences().stream())
                .flatMap(found -> found.differences().stream()
                        .flatMap(leaf -> AcceptRules.ruleFor(found.turn(), leaf.path(), leaf.ulps()).stream()))
                .distinct()
                .map(rule -> Printable.line(rule) + "\n")
                .collect(Collectors.joining());
    }
}
