package sots.replayd.api;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;
import sots.replayd.plan.ChainComparison;
import sots.replayd.plan.Divergence;
import sots.replayd.run.FailedVerify;
import sots.replayd.run.LastMatch;
import sots.replayd.run.Report;
import sots.replayd.run.RunResult;
import sots.replayd.run.RunStatus;

/**
 * Makes the {@link RunView} of a report.
 *
 * @param brief without leaves, hook counts and sweep rows, for lists and for polling
 */
public record RunViewMaker(RunLinks links, boolean brief) {
    private static final int FORMAT = 1;

    public RunView view(Report report) {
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
        List<RunView> chains = report.chains().stream().map(this::view).toList();
        boolean chainRemoved = result.chain() == null
                ? chains.stream().anyMatch(RunView::chainRemoved)
                : links.presentName(result.chain()).isEmpty();
        boolean usable = links.isKept() && !chainRemoved;
        boolean isBisect = result instanceof RunResult.OfBisect;
        return new RunView(
                FORMAT,
                header.id(),
                result.kind(),
                header.label(),
                header.owner(),
                result.chain() == null ? null : presentName(result.chain()),
                chainRemoved,
                chains.isEmpty()
                        ? verify.map(RunResult.OfVerify::engine).orElse(null)
                        : chains.getFirst().engine(),
                state(status),
                report.done().map(RunStatus.Done::verdict).orElse(null),
                reason(status),
                header.created(),
                status instanceof RunStatus.Queued || status instanceof RunStatus.Waiting
                        ? links.expectedStart()
                        : null,
                report.done().map(RunStatus.Done::finished).orElse(null),
                shim == null ? null : RunView.Shim.of(shim),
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
                chainRemoved || links.pruned() ? null : replay(result),
                result.blame().culpritHooks(),
                brief
                        ? List.of()
                        : result.blame().culprits().stream()
                                .map(RunView.CulpritView::of)
                                .toList(),
                result.blame().probes(),
                result instanceof RunResult.OfSweep sweep && !brief
                        ? sweep.sweep().stream().map(RunView.Setting::of).toList()
                        : List.of(),
                header.turns().stream()
                        .map(turn ->
                                RunView.Turn.of(turn, turn.chain() == null ? null : presentName(turn.chain()), brief))
                        .toList(),
                brief ? Map.of() : report.hookTotals(),
                header.retried().stream().map(RunView.Retry::of).toList(),
                chains,
                brief ? null : lastMatched(result),
                result instanceof RunResult.OfRecording recording && recording.like() != null
                        ? comparison(recording.like())
                        : null,
                links.pruned(),
                usable && !links.pruned() && FailedVerify.canBisect(report),
                usable && FailedVerify.canRetry(report),
                isBisect ? links.earlierRun() : null,
                isBisect ? null : links.earlierRun(),
                earliest == null ? List.of() : links.bisects(),
                earliest == null ? List.of() : links.retries(),
                header.notes());
    }

    private String presentName(String chain) {
        return links.presentName(chain).orElse(chain);
    }

    private @Nullable String replay(RunResult result) {
        String chain = failingChain(result);
        String command = result.replay();
        return chain == null || command == null
                ? command
                : Strings.CS.replaceOnce(command, "replayd verify " + chain, "replayd verify " + presentName(chain));
    }

    private RunView.@Nullable LastMatchView lastMatched(RunResult result) {
        String chain = failingChain(result);
        Divergence divergence = result.divergence();
        LastMatch match = chain == null || divergence == null || result instanceof RunResult.OfRecording
                ? null
                : links.lastMatch(chain, divergence.turn());
        return match == null
                ? null
                : new RunView.LastMatchView(
                        match.run(), match.label(), RunView.Shim.of(match.shim()), match.finished());
    }

    private RunView.ComparisonView comparison(ChainComparison like) {
        return new RunView.ComparisonView(
                presentName(like.chain()),
                like.sameThrough(),
                like.partsAt(),
                like.subsystems(),
                brief ? List.of() : LeafView.of(like.differences()));
    }

    private static @Nullable String failingChain(RunResult result) {
        return result instanceof RunResult.OfSuite suite
                ? suite.worst().map(RunResult.OfVerify::chain).orElse(null)
                : result.chain();
    }

    private static RunView.State state(RunStatus status) {
        return switch (status) {
            case RunStatus.Queued _ -> RunView.State.QUEUED;
            case RunStatus.Waiting _ -> RunView.State.WAITING;
            case RunStatus.Running _ -> RunView.State.RUNNING;
            case RunStatus.Done _ -> RunView.State.DONE;
        };
    }

    private static @Nullable String reason(RunStatus status) {
        return switch (status) {
            case RunStatus.Queued _ -> null;
            case RunStatus.Waiting waiting -> waiting.reason();
            case RunStatus.Running running -> running.help();
            case RunStatus.Done done -> done.reason();
        };
    }
}
