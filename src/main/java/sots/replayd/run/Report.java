package sots.replayd.run;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import sots.replayd.attempt.Attempt;
import sots.replayd.attempt.Purpose;
import sots.replayd.checksum.Digest;
import sots.replayd.shim.Build;
import sots.replayd.shim.ShimConfig;
import sots.replayd.shim.Trace;
import sots.replayd.store.Sha;

/** What there is to say of a run. {@link ReportFile} stores it, and {@code api.RunView} is its form in REST. */
public record Report(Header header, RunStatus status, RunResult result) {
    /**
     * What every kind of run reports.
     *
     * @param shim null until the build is known. A suite has that of its worst chain, or else of its first
     * @param retried the attempts that did not count
     */
    public record Header(
            int id,
            @Nullable String label,
            @Nullable String owner,
            Instant created,
            @Nullable PlayedBuild shim,
            int firstTurn,
            int turnsTotal,
            List<CountedTurn> turns,
            List<RetriedAttempt> retried,
            List<String> notes) {
        public int turnsRelabelled() {
            return (int)
                    turns.stream().filter(turn -> turn.relabelling() != null).count();
        }
    }

    public record PlayedBuild(Sha dll, @Nullable String buildId, ShimConfig cfg) {
        /** The id is known once an attempt has played that DLL. */
        static PlayedBuild of(Sha dll, ShimConfig cfg, List<Attempt> attempts) {
            String buildId = attempts.stream()
                    .filter(attempt -> attempt.job().build().dll().equals(dll))
                    .flatMap(attempt -> Stream.ofNullable(attempt.buildId()))
                    .findFirst()
                    .orElse(null);
            return new PlayedBuild(dll, buildId, cfg);
        }
    }

    /**
     * @param chain null unless the run has several
     * @param root null if the game wrote no save, as in a probe that crashed
     * @param relabelling the exchange of new fleets' ids that the turn needed to match, if any
     */
    public record CountedTurn(
            @Nullable String chain,
            int turn,
            Purpose purpose,
            @Nullable Digest root,
            Attempt.Reached reached,
            @Nullable String relabelling,
            @JsonSetter(nulls = Nulls.AS_EMPTY) boolean accepted,
            int vm,
            Map<String, Trace.Counts> hooks) {}

    public record RetriedAttempt(int attempt, int turn, int vm, String reason) {}

    /** Empty until the run is done. */
    public Optional<RunStatus.Done> done() {
        return status instanceof RunStatus.Done done ? Optional.of(done) : Optional.empty();
    }

    /** A report of a verify for each chain of a suite. Notes and retries stay with the whole. */
    public List<Report> chains() {
        return result instanceof RunResult.OfSuite suite
                ? suite.chains().stream().map(this::ofChain).toList()
                : List.of();
    }

    private Report ofChain(RunResult.ChainResult chain) {
        List<CountedTurn> turns = header.turns().stream()
                .filter(turn -> chain.found().chain().equals(turn.chain()))
                .toList();
        return new Report(
                new Header(
                        header.id(),
                        header.label(),
                        header.owner(),
                        header.created(),
                        chain.shim(),
                        chain.firstTurn(),
                        chain.turnsTotal(),
                        turns,
                        List.of(),
                        List.of()),
                status instanceof RunStatus.Done done && chain.verdict() != null && chain.reason() != null
                        ? new RunStatus.Done(chain.verdict(), chain.reason(), done.finished())
                        : status,
                chain.found());
    }

    /** The verdict, or else the state, as a message names it. */
    public String standing() {
        return done().map(done -> done.verdict().name())
                .orElse(status.getClass().getSimpleName().toLowerCase(Locale.ROOT));
    }

    /** Each hook's calls. The turn that failed has not counted, but its calls are the ones that matter most. */
    public Map<String, Trace.Counts> hookTotals() {
        PlayedBuild shim = header.shim();
        Stream<Map<String, Trace.Counts>> failed = Stream.ofNullable(result.divergence())
                .filter(divergence -> shim != null && new Build(shim.dll(), shim.cfg()).equals(divergence.build()))
                .flatMap(divergence -> Stream.ofNullable(divergence.hooks()));
        return Trace.Counts.totals(Stream.concat(header.turns().stream().map(CountedTurn::hooks), failed));
    }
}
