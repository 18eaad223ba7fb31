package sots.replayd.run;

import com.fasterxml.jackson.annotation.JsonTypeName;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import sots.replayd.attempt.Attempt;
import sots.replayd.attempt.Purpose;
import sots.replayd.plan.BisectPlan;
import sots.replayd.plan.ChainJudge;
import sots.replayd.plan.Conclusion;
import sots.replayd.plan.Divergence;
import sots.replayd.plan.Verdict;
import sots.replayd.shim.ShimConfig;
import sots.replayd.shim.Trace;
import sots.replayd.store.Blobs;
import sots.replayd.store.Refusal;
import sots.replayd.store.Sha;

/**
 * Finds the hooks that made a verify fail, by playing its failing turn with fewer of them.
 *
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
        List<String> suspects,
        int width)
        implements RunSpec {

    /** Takes the folder and the report of a verify that has failed. */
    public static Intake.CheckedRequest accept(Intake intake, RunFolder folder, Report report) {
        folder.requireEvidence();
        BisectSpec spec = of(folder, report, intake.context().runners());
        intake.note("bisects run " + folder.id() + ": turn " + spec.firstTurn() + ", "
                + spec.suspects().size() + " of " + spec.replaced().size()
                + (spec.cfg().modes().contains("compare") ? " replaced or compared" : " replaced")
                + " hooks under suspicion");
        intake.openChain(spec.chain());
        Blobs files = folder.files()
                .over(intake.context().chains().named(spec.chain()).files());
        intake.keep(new Upload("DLL", files.get(spec.dll())));
        return intake.accept(spec);
    }

    private static BisectSpec of(RunFolder folder, Report report, int vms) {
        Divergence divergence = report.result().divergence();
        Verdict verdict = report.done().map(RunStatus.Done::verdict).orElse(Verdict.INCOMPLETE);
        boolean failed = verdict == Verdict.DIVERGED || verdict == Verdict.CRASHED;
        if (!failed || divergence == null || !(folder.request().task() instanceof VerifySpec verify)) {
            throw new Refusal("bisect takes a verify that ended DIVERGED or CRASHED; run " + folder.id() + " is a "
                    + report.result().kind() + " that is " + report.standing());
        }
        if (verdict == Verdict.DIVERGED && divergence.differences().isEmpty()) {
            throw new Refusal("there is nothing to bisect, as run " + folder.id() + " names its hook already: "
                    + report.done().orElseThrow().reason());
        }
        List<Attempt> attempts = folder.attempts().stream()
                .filter(attempt -> attempt.job().purpose() == Purpose.Standard.VERIFY)
                .toList();
        Set<String> known = new TreeSet<>(verify.cfg().overriddenToRunNewCode());
        Set<String> called = new HashSet<>();
        for (Attempt attempt : attempts) {
            Trace trace = attempt.trace();
            if (trace != null && trace.meta() != null) {
                known.addAll(trace.meta().hooks());
                called.addAll(
                        attempt.job().turn() == divergence.turn()
                                ? trace.hooks().keySet()
                                : Set.of());
            }
        }
        List<String> replaced = known.stream().filter(verify.cfg()::tests).toList();
        // A call that crashes leaves no record, so after a crash the trace clears no hook.
        List<String> suspects = verdict == Verdict.CRASHED
                ? replaced
                : replaced.stream().filter(called::contains).toList();
        return new BisectSpec(
                verify.chain(),
                verify.dll(),
                verify.cfg(),
                divergence.turn(),
                verify.options().strict(),
                replaced,
                suspects,
                vms);
    }

    /** The probes that one culprit takes on one VM. */
    @Override
    public int turnsTotal() {
        return suspects.isEmpty() ? 1 : 3 + Integer.SIZE - Integer.numberOfLeadingZeros(suspects.size() - 1);
    }

    @Override
    public RunWork start(RunSetup setup) {
        ChainJudge judge = setup.judge();
        return () -> new BisectPlan(judge, firstTurn, setup.build(), replaced, suspects, width);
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
                found.counted(),
                found.end().map(Conclusion::culpritHooks).orElse(null),
                found.divergence(),
                found.replay(chain, strict));
    }
}
