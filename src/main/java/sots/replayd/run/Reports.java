package sots.replayd.run;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import sots.replayd.attempt.Attempt;
import sots.replayd.attempt.Purpose;
import sots.replayd.plan.Assessment;
import sots.replayd.plan.Conclusion;
import sots.replayd.plan.Phrases;
import sots.replayd.plan.Verdict;
import sots.replayd.shim.Build;
import sots.replayd.shim.ShimConfig;
import sots.replayd.store.Sha;

/** Makes a run's {@link Report} from its state. */
public final class Reports {
    private Reports() {}

    public static Report of(RunState state, RunStatus status) {
        Request request = state.request();
        RunSpec spec = request.task();
        List<Assessment.Counted> counted = state.assessment().counted();
        Optional<Conclusion> end = state.conclusion().filter(_ -> status instanceof RunStatus.Done);
        RunResult result = spec.result(new RunFindings(state.folder(), state.attempts(), state.assessment(), end));
        Report.Header header = new Report.Header(
                state.folder().id(),
                request.label(),
                request.owner(),
                request.created(),
                shim(state, result),
                spec.firstTurn(),
                spec.turnsTotal(counted.size(), end.isPresent()),
                counted.stream().map(Reports::turn).toList(),
                retried(state),
                Stream.concat(state.notes().stream(), traceNotes(state)).toList());
        return new Report(header, status, result);
    }

    /** Stands in for a run whose files cannot be read, so that it neither vanishes nor passes for a result. */
    public static Report damaged(RunFolder folder, String problem) {
        Instant changed = Instant.ofEpochMilli(folder.path().toFile().lastModified());
        return new Report(
                new Report.Header(folder.id(), null, null, changed, null, 0, 0, List.of(), List.of(), List.of()),
                new RunStatus.Done(Verdict.INCOMPLETE, problem, changed),
                new RunResult.Unreadable());
    }

    private static Report.@Nullable PlayedBuild shim(RunState state, RunResult result) {
        if (result instanceof RunResult.OfSuite suite) {
            return suite.worstChain().orElse(suite.chains().getFirst()).shim();
        }
        RunSpec spec = state.request().task();
        Sha dll = state.build().map(Build::dll).orElse(spec.dll());
        ShimConfig cfg = state.build().map(Build::config).orElse(spec.cfg());
        if (dll == null || cfg == null || spec.engine() != null) {
            return null;
        }
        return Report.PlayedBuild.of(dll, cfg, state.attempts());
    }

    private static Report.CountedTurn turn(Assessment.Counted counted) {
        Attempt attempt = counted.attempt();
        return new Report.CountedTurn(
                attempt.job().chain(),
                attempt.job().turn(),
                attempt.job().purpose(),
                attempt.outcome() instanceof Attempt.Played played ? played.root() : null,
                attempt.reached(),
                counted.relabelling(),
                counted.accepted(),
                attempt.vm(),
                attempt.hooks());
    }

    /** Every attempt that failed, and every suspect one that had to be played again. */
    private static List<Report.RetriedAttempt> retried(RunState state) {
        Set<Integer> counted = state.assessment().counted().stream()
                .map(turn -> turn.attempt().number())
                .collect(Collectors.toSet());
        return state.attempts().stream()
                .filter(attempt -> attempt.outcome() instanceof Attempt.Failed
                        || (!attempt.played().touched().isEmpty() && !counted.contains(attempt.number())))
                .map(attempt -> new Report.RetriedAttempt(
                        attempt.number(), attempt.job().turn(), attempt.vm(), Phrases.failure(attempt)))
                .toList();
    }

    /** What a trace showed that the verdict does not go by. */
    private static Stream<String> traceNotes(RunState state) {
        Stream<String> byTool = state.attempts().stream()
                .filter(attempt -> attempt.tracecmp() != null && attempt.outcome() instanceof Attempt.Played)
                .map(attempt -> attempt.tracecmp() + " at turn " + attempt.job().turn() + "; see " + attempt.folder()
                        + "/tracecmp.txt");
        Stream<String> byShim = state.attempts().stream()
                .filter(attempt -> attempt.job().purpose() == Purpose.Standard.RECORD
                        && attempt.trace() != null
                        && !attempt.trace().faults().isEmpty())
                .map(attempt ->
                        "a hook logged diverged or err at turn " + attempt.job().turn()
                                + ", so this build will not pass a verify; see " + attempt.folder() + "/trace.jsonl");
        return Stream.concat(byTool.limit(5), byShim.limit(1));
    }
}
