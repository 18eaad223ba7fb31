package sots.replayd.scheduler;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;
import sots.replayd.chain.Chain;
import sots.replayd.plan.Verdict;
import sots.replayd.run.LastMatch;
import sots.replayd.run.Report;
import sots.replayd.run.Request;
import sots.replayd.run.RunContext;
import sots.replayd.run.RunFilter;
import sots.replayd.run.RunFolder;
import sots.replayd.run.RunSpec;
import sots.replayd.run.RunStatus;

/** Finds runs among all those of a home. It remembers what never changes of each, so that it reads a run only once. */
public final class RunSearch {
    private final RunContext context;
    private final Runs runs;
    private final Map<Integer, Requested> requests = new ConcurrentHashMap<>();

    /** Without INCOMPLETE, which a resume can change. */
    private final Map<Integer, LastingResult> ended = new ConcurrentHashMap<>();

    /** @param turns those that counted, on any of its chains */
    private record LastingResult(Verdict verdict, IntSummaryStatistics turns) {}

    private record Requested(
            String kind,
            List<String> chains,
            String label,
            @Nullable String owner,
            @Nullable Integer earlierRun) {}

    public RunSearch(RunContext context, Runs runs) {
        this.context = context;
        this.runs = runs;
    }

    /** Newest first, beginning below {@code before}. */
    public List<Report> page(int before, int size, RunFilter filter) {
        return reports(before, filter, _ -> true).limit(size).toList();
    }

    /** The verify that this run bisects or retries. */
    public Optional<Integer> earlierRun(int id) {
        return requested(id).map(Requested::earlierRun);
    }

    /** The runs of some kinds that bisect or retry this one, oldest first. */
    public List<Integer> laterRuns(int id, String... kinds) {
        return IntStream.rangeClosed(id + 1, runs.lastId())
                .filter(later -> requested(later)
                        .filter(run -> Objects.equals(run.earlierRun(), id)
                                && List.of(kinds).contains(run.kind()))
                        .isPresent())
                .boxed()
                .toList();
    }

    /**
     * Looks among the runs before that one. A turn that needed the user's rules has not matched.
     *
     * @param chain its present name
     */
    public Optional<LastMatch> lastMatch(int before, String chain, int turn) {
        RunFilter plays = new RunFilter(chain, null, null, List.of("verify", "suite", "record"), List.of(), false);
        return reports(
                        before,
                        plays,
                        run -> run.turns().getMin() <= turn
                                && turn <= run.turns().getMax())
                .flatMap(report -> Stream.concat(Stream.of(report), report.chains().stream()))
                .flatMap(report -> matchIn(report, chain, turn).stream())
                .findFirst()
                .or(() -> Runs.readable(() -> context.chains().existing(chain).read())
                        .map(Chain::origin)
                        .map(origin -> new LastMatch(
                                null,
                                null,
                                new Report.PlayedBuild(origin.dll(), origin.buildId(), origin.cfg()),
                                null)));
    }

    /** @param report of one chain */
    private Optional<LastMatch> matchIn(Report report, String chain, int turn) {
        Report.Header header = report.header();
        boolean matched = isNow(requireNonNullElse(report.result().chain(), ""), header.id(), chain)
                && header.turns().stream().anyMatch(counted -> counted.turn() == turn && !counted.accepted());
        return Optional.ofNullable(matched ? header.shim() : null)
                .map(build -> new LastMatch(
                        header.id(),
                        header.label(),
                        build,
                        report.done().map(RunStatus.Done::finished).orElse(null)));
    }

    private boolean isNow(String name, int run, String presentName) {
        return context.names().now(name, run).equals(Optional.of(presentName));
    }

    /** @param worthReading asked of the runs that have been read before */
    private Stream<Report> reports(int before, RunFilter filter, Predicate<LastingResult> worthReading) {
        Predicate<Verdict> wanted =
                verdict -> filter.verdicts().isEmpty() || filter.verdicts().contains(verdict);
        return RunFolder.ids(context.home()).stream()
                .filter(id -> id < before && wasRequestedSo(id, filter))
                .filter(id -> Optional.ofNullable(ended.get(id))
                        .map(run -> wanted.test(run.verdict()) && worthReading.test(run))
                        .orElse(true))
                .flatMap(id -> Runs.readable(() -> runs.report(id)).stream())
                .filter(report -> verdictOf(report)
                        .map(wanted::test)
                        .orElse(!filter.onlyDone() && filter.verdicts().isEmpty()));
    }

    private Optional<Verdict> verdictOf(Report report) {
        Optional<Verdict> verdict = report.done().map(RunStatus.Done::verdict);
        verdict.filter(lasting -> lasting != Verdict.INCOMPLETE).ifPresent(lasting -> {
            IntSummaryStatistics turns = report.header().turns().stream()
                    .mapToInt(Report.CountedTurn::turn)
                    .summaryStatistics();
            ended.put(report.header().id(), new LastingResult(lasting, turns));
        });
        return verdict;
    }

    private boolean wasRequestedSo(int id, RunFilter filter) {
        // A run whose request cannot be read is still listed where no filter asks about it.
        Requested run = requested(id).orElse(new Requested("damaged", List.of(), "", null, null));
        return (filter.chain() == null
                        || run.chains().stream().anyMatch(name -> isNow(name, id, requireNonNull(filter.chain()))))
                && (filter.label() == null || Strings.CI.contains(run.label(), filter.label()))
                && (filter.owner() == null || filter.owner().equalsIgnoreCase(run.owner()))
                && (filter.kinds().isEmpty() || filter.kinds().contains(run.kind()));
    }

    private Optional<Requested> requested(int id) {
        return Runs.readable(() -> requests.computeIfAbsent(id, _ -> {
            Request request = runs.folder(id).request();
            RunSpec spec = request.task();
            return new Requested(
                    spec.kind(),
                    spec.chains(),
                    requireNonNullElse(request.label(), ""),
                    request.owner(),
                    spec.earlierRun());
        }));
    }
}
