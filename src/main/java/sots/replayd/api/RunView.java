package sots.replayd.api;

import com.fasterxml.jackson.annotation.JsonValue;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import sots.replayd.attempt.Attempt;
import sots.replayd.checksum.AcceptAudit;
import sots.replayd.checksum.Digest;
import sots.replayd.plan.Conclusion;
import sots.replayd.plan.Divergence;
import sots.replayd.plan.Verdict;
import sots.replayd.run.Report;
import sots.replayd.run.RunResult;
import sots.replayd.run.RunStatus;
import sots.replayd.shim.ShimConfig;
import sots.replayd.shim.Trace;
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
        @Nullable String chain,
        @Nullable String engine,
        State state,
        @Nullable Verdict verdict,
        @Nullable String reason,
        Instant created,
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
        List<String> notes) {
    private static final int FORMAT = 1;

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

    public record Shim(Sha dll, @Nullable String buildId, ShimConfig cfg) {}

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
        static Turn of(Report.CountedTurn turn, boolean brief) {
            return new Turn(
                    turn.chain(),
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

    public static RunView of(Report report) {
        return of(report, false);
    }

    /** Without leaves, hook counts and sweep rows, for lists and for polling. */
    public static RunView brief(Report report) {
        return of(report, true);
    }

    private static RunView of(Report report, boolean brief) {
        Report.Header header = report.header();
        RunStatus status = report.status();
        RunResult result = report.result();
        Report.PlayedBuild shim = header.shim();
        Optional<RunResult.OfVerify> verify =
                Optional.of(result).filter(RunResult.OfVerify.class::isInstance).map(RunResult.OfVerify.class::cast);
        Divergence earliest = result.divergence();
        List<Divergence> all = Stream.concat(
                        Stream.ofNullable(earliest),
                        verify.stream().flatMap(found -> found.laterDivergences().stream()))
                .toList();
        List<DivergenceView> divergences = all.stream()
                .map(found -> DivergenceView.of(found, found.equals(earliest), brief))
                .toList();
        List<RunView> chains =
                report.chains().stream().map(chain -> of(chain, brief)).toList();
        return new RunView(
                FORMAT,
                header.id(),
                result.kind(),
                header.label(),
                result.chain(),
                chains.isEmpty()
                        ? verify.map(RunResult.OfVerify::engine).orElse(null)
                        : chains.getFirst().engine(),
                state(status),
                report.done().map(RunStatus.Done::verdict).orElse(null),
                reason(status),
                header.created(),
                report.done().map(RunStatus.Done::finished).orElse(null),
                shim == null ? null : new Shim(shim.dll(), shim.buildId(), shim.cfg()),
                header.firstTurn(),
                header.turnsTotal(),
                header.turns().size(),
                header.turnsRelabelled(),
                result instanceof RunResult.OfRecording recording ? recording.turnsReplayed() : 0,
                header.retried().size(),
                status instanceof RunStatus.Running running ? running.estimateSeconds() : null,
                verify.map(RunResult.OfVerify::unconfirmedDivergence)
                        .map(found -> DivergenceView.of(found, false, brief))
                        .or(() -> chains.stream()
                                .flatMap(chain -> Stream.ofNullable(chain.unconfirmedDivergence()))
                                .reduce((earlier, later) -> later))
                        .orElse(null),
                earliest == null ? null : divergences.getFirst(),
                divergences,
                brief ? List.of() : DifferingField.of(all),
                verify.map(RunResult.OfVerify::accepted).orElse(null),
                result.replay(),
                result.blame().culpritHooks(),
                brief
                        ? List.of()
                        : result.blame().culprits().stream()
                                .map(CulpritView::of)
                                .toList(),
                result.blame().probes(),
                result instanceof RunResult.OfSweep sweep && !brief
                        ? sweep.sweep().stream().map(Setting::of).toList()
                        : List.of(),
                header.turns().stream().map(turn -> Turn.of(turn, brief)).toList(),
                brief ? Map.of() : report.hookTotals(),
                header.retried().stream().map(Retry::of).toList(),
                chains,
                header.notes());
    }

    private static State state(RunStatus status) {
        if (status instanceof RunStatus.Queued) {
            return State.QUEUED;
        }
        return status instanceof RunStatus.Waiting
                ? State.WAITING
                : status instanceof RunStatus.Running ? State.RUNNING : State.DONE;
    }

    private static @Nullable String reason(RunStatus status) {
        if (status instanceof RunStatus.Waiting waiting) {
            return waiting.reason();
        }
        if (status instanceof RunStatus.Running running) {
            return running.help();
        }
        return status instanceof RunStatus.Done done ? done.reason() : null;
    }
}
