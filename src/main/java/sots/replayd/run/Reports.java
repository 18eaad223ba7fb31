package sots.replayd.run;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import sots.replayd.attempt.Attempt;
import sots.replayd.plan.Assessment;
import sots.replayd.plan.Conclusion;
import sots.replayd.plan.Divergence;
import sots.replayd.plan.Phrases;
import sots.replayd.plan.Verdict;
import sots.replayd.shim.Build;
import sots.replayd.shim.ShimConfig;
import sots.replayd.store.Sha;

/** Writes a run's {@link Report} from its ledger. */
final class Reports {
    private Reports() {}

    /** @param vms how many VMs are playing for the run */
    static Report of(RunLog log, Report.State state, @Nullable String waitingFor, int vms) {
        Request request = log.request();
        RunSpec task = request.task();
        List<Assessment.Counted> counted = log.assessment().counted();
        Optional<Conclusion> end = log.conclusion().filter(unused -> state == Report.State.DONE);
        Divergence divergence = end.map(Conclusion::divergence).orElse(null);
        List<Report.Retry> retried = retried(log);
        return new Report(
                Report.FORMAT,
                log.folder().id(),
                task.kind(),
                request.label(),
                task.chain(),
                state,
                end.map(Conclusion::verdict).orElse(null),
                end.map(Conclusion::reason).orElse(waitingFor),
                request.created(),
                end.isPresent() ? Instant.now() : null,
                shim(log),
                task.firstTurn(),
                task instanceof BisectSpec
                        ? Math.max(end.isPresent() ? 0 : task.turnsTotal(), counted.size())
                        : task.turnsTotal(),
                counted.size(),
                (int) counted.stream()
                        .filter(turn -> turn.relabelling() != null)
                        .count(),
                retried.size(),
                state == Report.State.RUNNING ? estimate(counted, task, vms) : null,
                divergence,
                divergence == null ? null : DivergenceFiles.replayCommand(log.folder(), task, divergence),
                end.map(Conclusion::culpritHooks).orElse(null),
                task instanceof BisectSpec ? counted.size() : null,
                end.map(Conclusion::sweep).orElse(List.of()),
                counted.stream().map(Reports::turn).toList(),
                retried,
                Stream.concat(log.notes().stream(), traceNotes(log)).toList());
    }

    /** Stands in for a run whose files cannot be read, so that it neither vanishes nor passes for a result. */
    static Report damaged(RunFolder folder, String problem) {
        Instant changed = Instant.ofEpochMilli(folder.path().toFile().lastModified());
        return new Report(
                Report.FORMAT,
                folder.id(),
                "damaged",
                null,
                null,
                Report.State.DONE,
                Verdict.INCOMPLETE,
                problem,
                changed,
                changed,
                null,
                0,
                0,
                0,
                0,
                0,
                null,
                null,
                null,
                null,
                null,
                List.of(),
                List.of(),
                List.of(),
                List.of());
    }

    private static Report.@Nullable Shim shim(RunLog log) {
        RunSpec task = log.request().task();
        Optional<Build> build = log.setup().map(RunSetup::build);
        Sha dll = build.map(Build::dll).orElse(task.dll());
        ShimConfig cfg = build.map(Build::config).orElse(task.cfg());
        if (dll == null || cfg == null) {
            return null;
        }
        String buildId = log.attempts().stream()
                .filter(attempt -> attempt.job().build().dll().equals(dll))
                .flatMap(attempt -> Stream.ofNullable(attempt.buildId()))
                .findFirst()
                .orElse(null);
        return new Report.Shim(dll, buildId, cfg);
    }

    private static Report.Turn turn(Assessment.Counted counted) {
        Attempt attempt = counted.attempt();
        return new Report.Turn(
                attempt.job().turn(),
                attempt.job().purpose(),
                attempt.outcome() instanceof Attempt.Played played ? played.root() : "",
                attempt.reached(),
                counted.relabelling(),
                attempt.vm(),
                attempt.trace() == null ? Map.of() : attempt.trace().hooks());
    }

    /** Every attempt that failed, and every suspect one that had to be played again. */
    private static List<Report.Retry> retried(RunLog log) {
        Set<Integer> counted = log.assessment().counted().stream()
                .map(turn -> turn.attempt().number())
                .collect(Collectors.toSet());
        return log.attempts().stream()
                .filter(attempt -> attempt.outcome() instanceof Attempt.Failed
                        || (!attempt.played().touched().isEmpty() && !counted.contains(attempt.number())))
                .map(attempt -> new Report.Retry(
                        attempt.number(), attempt.job().turn(), attempt.vm(), Phrases.failure(attempt)))
                .toList();
    }

    /** By the median of the latest turns, which a launch or a retry among them does not move. */
    private static @Nullable Long estimate(List<Assessment.Counted> counted, RunSpec task, int vms) {
        if (counted.isEmpty()) {
            return null;
        }
        long[] latest = counted.stream()
                .skip(Math.max(0, counted.size() - 5))
                .mapToLong(turn -> turn.attempt().millis())
                .sorted()
                .toArray();
        int rounds = (Math.max(0, task.turnsTotal() - counted.size()) + vms - 1) / vms;
        return latest[(latest.length - 1) / 2] * rounds / 1000;
    }

    /** What a trace showed that the verdict does not go by. */
    private static Stream<String> traceNotes(RunLog log) {
        Stream<String> byTool = log.attempts().stream()
                .filter(attempt -> attempt.tracecmp() != null && attempt.outcome() instanceof Attempt.Played)
                .map(attempt -> attempt.tracecmp() + " at turn " + attempt.job().turn() + "; see " + attempt.folder()
                        + "/tracecmp.txt");
        Stream<String> byShim = log.attempts().stream()
                .filter(attempt -> attempt.job().purpose().equals("record")
                        && attempt.trace() != null
                        && !attempt.trace().faults().isEmpty())
                .map(attempt ->
                        "a hook logged diverged or err at turn " + attempt.job().turn()
                                + ", so this build will not pass a verify; see " + attempt.folder() + "/trace.jsonl");
        return Stream.concat(byTool.limit(5), byShim.limit(1));
    }
}
