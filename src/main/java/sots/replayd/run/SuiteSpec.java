package sots.replayd.run;

import com.fasterxml.jackson.annotation.JsonTypeName;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import sots.replayd.attempt.Attempt;
import sots.replayd.plan.Assessment;
import sots.replayd.plan.Conclusion;
import sots.replayd.plan.ExplainedVerifyPlan;
import sots.replayd.plan.Plan;
import sots.replayd.plan.SuitePlan;
import sots.replayd.shim.ShimConfig;
import sots.replayd.store.Sha;

/** Verifies several chains in one run. {@link VerifyRequest} makes it. */
@JsonTypeName("suite")
public record SuiteSpec(List<VerifySpec> verifies) implements RunSpec {
    @Override
    public List<String> chains() {
        return verifies.stream().map(VerifySpec::chain).toList();
    }

    @Override
    public @Nullable Integer earlierRun() {
        return verifies.stream()
                .map(VerifySpec::earlierRun)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    @Override
    public Duration expectedTime(TurnTimes pace) {
        return verifies.stream().map(verify -> verify.expectedTime(pace)).reduce(Duration.ZERO, Duration::plus);
    }

    @Override
    public @Nullable String engine() {
        return verifies.getFirst().engine();
    }

    @Override
    public @Nullable String accept() {
        return verifies.getFirst().accept();
    }

    @Override
    public Sha dll() {
        return verifies.getFirst().dll();
    }

    @Override
    public ShimConfig cfg() {
        return verifies.getFirst().cfg();
    }

    @Override
    public int firstTurn() {
        return verifies.getFirst().firstTurn();
    }

    @Override
    public int turnsTotal() {
        return verifies.stream().mapToInt(VerifySpec::turnsTotal).sum();
    }

    @Override
    public boolean comparesStrictly() {
        return verifies.getFirst().comparesStrictly();
    }

    @Override
    public RunWork start(RunSetup setup) {
        List<VerifyWork> works =
                verifies.stream().map(verify -> verify.work(setup)).toList();
        Map<String, ExplainedVerifyPlan> plans = new LinkedHashMap<>();
        IntStream.range(0, works.size())
                .forEach(i -> plans.put(verifies.get(i).chain(), works.get(i).plan()));
        return new RunWork() {
            @Override
            public Plan plan() {
                return new SuitePlan(plans);
            }

            @Override
            public void prepare(Attempt attempt) {
                works.get(chains().indexOf(attempt.job().chain())).prepare(attempt);
            }

            @Override
            public List<String> keep(Assessment assessment) {
                // Until the last chain has ended, a match may yet turn out to have tested nothing.
                if (assessment.next() instanceof Conclusion
                        && assessment.progress() instanceof Assessment.PerChain each) {
                    IntStream.range(0, works.size())
                            .forEach(i -> works.get(i).keep(each.chains().get(i)));
                }
                return List.of();
            }
        };
    }

    @Override
    public RunResult result(RunFindings found) {
        return new RunResult.OfSuite(IntStream.range(0, verifies.size())
                .mapToObj(i -> resultOf(verifies.get(i), found, assessmentOf(i, found)))
                .toList());
    }

    private static Assessment assessmentOf(int index, RunFindings found) {
        return found.assessment().progress() instanceof Assessment.PerChain each
                ? each.chains().get(index)
                : found.assessment();
    }

    /** If the run was cut short, a chain keeps a verdict against the build. It keeps no match, as the hooks were never judged. */
    private static RunResult.ChainResult resultOf(VerifySpec verify, RunFindings suite, Assessment own) {
        boolean whole = suite.assessment().next() instanceof Conclusion;
        Optional<Conclusion> end = suite.end()
                .map(ofRun -> own.next() instanceof Conclusion ofChain
                                && (whole || !ofChain.verdict().passes())
                        ? ofChain
                        : ofRun);
        boolean hasFiles = suite.divergence() != null
                && suite.divergence().equals(end.map(Conclusion::divergence).orElse(null));
        return new RunResult.ChainResult(
                verify.engine() == null ? Report.PlayedBuild.of(verify.dll(), verify.cfg(), suite.attempts()) : null,
                verify.firstTurn(),
                verify.turnsTotal(),
                end.map(Conclusion::verdict).orElse(null),
                end.map(Conclusion::reason).orElse(null),
                verify.result(new RunFindings(hasFiles ? suite.folder() : null, suite.attempts(), own, end)));
    }
}
