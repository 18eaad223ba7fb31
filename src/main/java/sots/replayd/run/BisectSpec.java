package sots.replayd.run;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.JsonTypeName;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import sots.replayd.attempt.Attempt;
import sots.replayd.attempt.Saves;
import sots.replayd.plan.BisectPlan;
import sots.replayd.plan.BisectTarget;
import sots.replayd.plan.ChainJudge;
import sots.replayd.plan.FailingPlays;
import sots.replayd.plan.SaveComparer;
import sots.replayd.plan.StoredSaveComparer;
import sots.replayd.shim.ShimConfig;
import sots.replayd.shim.Suspect;
import sots.replayd.store.Refusal;
import sots.replayd.store.Sha;

/**
 * Finds the hooks that made a verify fail, by playing its failing turn with fewer of them. {@link BisectTarget} explains the components.
 *
 * @param verifyRun the run that is bisected; null in a request of the first release
 * @param width how many probes to ask for at once: the number of runners when it began
 */
@JsonTypeName("bisect")
public record BisectSpec(
        String chain,
        Sha dll,
        ShimConfig cfg,
        int firstTurn,
        boolean strict,
        List<String> replaced,
        @JsonProperty("suspects") List<String> candidates,
        @JsonSetter(nulls = Nulls.AS_EMPTY) List<Suspect> suspectHooks,
        @Nullable Integer playedOnFrom,
        @Nullable Integer verifyRun,
        @Nullable String accept,
        int width)
        implements RunSpec {

    /** Takes the folder and the report of a verify that has failed. */
    public static Intake.CheckedRequest accept(Intake intake, RunFolder folder, Report report) {
        folder.requireEvidence();
        FailedVerify failed = FailedVerify.of(folder, report)
                .filter(verify -> verify.done().verdict().blamesTheBuild())
                .orElseThrow(() -> new Refusal("bisect takes a verify that ended DIVERGED or CRASHED; run "
                        + folder.id() + " is a " + report.result().kind() + " that is " + report.standing()));
        if (!FailedVerify.canBisect(report)) {
            throw new Refusal("there is nothing to bisect, as run " + folder.id() + " names its hook already: "
                    + failed.done().reason());
        }
        BisectSpec spec = of(failed, intake.context());
        intake.note("bisects run " + folder.id() + ": turn " + spec.firstTurn() + ", "
                + spec.candidates().size() + " of " + spec.replaced().size()
                + (spec.cfg().modes().contains("compare") ? " replaced or compared" : " replaced")
                + " hooks under suspicion");
        intake.openChain(spec.chain());
        intake.keep(new Upload(
                "DLL",
                folder.files()
                        .over(intake.context().chains().named(spec.chain()).files())
                        .get(spec.dll())));
        return intake.accept(spec);
    }

    private static BisectSpec of(FailedVerify failed, RunContext context) {
        VerifySpec verify = failed.spec();
        BisectTarget target =
                BisectTarget.of(verify.cfg(), failed.done().verdict(), failed.divergence(), failed.attempts());
        return new BisectSpec(
                failed.chain(context),
                verify.dll(),
                verify.cfg(),
                target.turn(),
                verify.options().strict(),
                target.replaced(),
                target.candidates(),
                target.suspects(),
                target.playedOnFrom(),
                failed.folder().id(),
                verify.accept(),
                context.runners());
    }

    @Override
    public @Nullable Integer earlierRun() {
        return verifyRun;
    }

    private BisectTarget target() {
        return new BisectTarget(firstTurn, playedOnFrom, replaced, candidates, suspectHooks);
    }

    @Override
    public int turnsTotal() {
        return target().probesExpected();
    }

    @Override
    public RunWork start(RunSetup setup) {
        ChainJudge judge = setup.judge(chain, accept, false);
        Function<Attempt, List<Suspect>> suspects = suspectsInTheVerify(setup);
        return () -> new BisectPlan(judge, setup.build(), target(), suspects, width);
    }

    /** The verify may have been pruned meanwhile. The search then does without its traces. */
    private Function<Attempt, List<Suspect>> suspectsInTheVerify(RunSetup setup) {
        Function<Attempt, List<Suspect>> none = good -> List.of();
        try {
            return Optional.ofNullable(verifyRun)
                    .map(id -> RunFolder.of(setup.context().home(), id))
                    .flatMap(folder -> FailedVerify.of(folder, folder.report()))
                    .flatMap(verify -> FailingPlays.of(
                                    verify.divergence(), verify.attempts(), comparerOf(verify.folder(), setup))
                            .map(plays -> plays.suspectsBy(new StoredTraceComparer(verify.folder(), setup.folder()))))
                    .orElse(none);
        } catch (Refusal gone) {
            return none;
        }
    }

    private SaveComparer comparerOf(RunFolder verify, RunSetup setup) {
        Saves own = setup.saves();
        return new StoredSaveComparer(
                new Saves(
                        verify.files()
                                .over(setup.context().chains().named(chain).files()),
                        own.reader(),
                        own.policy())::read,
                own.policy(),
                strict);
    }

    @Override
    public int turnsTotal(int counted, boolean done) {
        return done ? counted : Math.max(turnsTotal(), counted);
    }

    @Override
    public boolean comparesStrictly() {
        return strict;
    }

    @Override
    public RunResult result(RunFindings found) {
        return new RunResult.OfBisect(
                chain,
                found.divergence(),
                found.replay(chain, strict, null, accept != null),
                found.blame(found.assessment().counted().size()));
    }
}
