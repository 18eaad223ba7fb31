package sots.replayd.run;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonTypeName;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import sots.replayd.attempt.Attempt;
import sots.replayd.chain.Chain;
import sots.replayd.plan.BisectPlan;
import sots.replayd.plan.Divergence;
import sots.replayd.plan.Verdict;
import sots.replayd.shim.ShimConfig;
import sots.replayd.shim.Trace;
import sots.replayd.store.Refusal;
import sots.replayd.store.Sha;

/** @param width how many probes to ask for at once: the number of VMs when it began */
@JsonTypeName("bisect")
record BisectSpec(
        String chain,
        Sha dll,
        ShimConfig cfg,
        int firstTurn,
        boolean strict,
        List<String> replaced,
        List<String> suspects,
        int width)
        implements RunSpec {

    /** The bisect of a verify that has failed. */
    static BisectSpec of(RunFolder folder, Report report, int vms) {
        Divergence divergence = report.divergence();
        boolean failed = report.verdict() == Verdict.DIVERGED || report.verdict() == Verdict.CRASHED;
        if (!failed || divergence == null || !(folder.request().task() instanceof VerifySpec verify)) {
            throw new Refusal("bisect takes a verify that ended DIVERGED or CRASHED; run " + report.id() + " is a "
                    + report.kind() + " that is " + requireNonNullElse(report.verdict(), report.state()));
        }
        if (report.verdict() == Verdict.DIVERGED && divergence.differences().isEmpty()) {
            throw new Refusal("there is nothing to bisect, as run " + report.id() + " names its hook already: "
                    + report.reason());
        }
        List<Attempt> attempts = folder.attempts().stream()
                .filter(attempt -> attempt.job().purpose().equals("verify"))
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
        List<String> suspects = report.verdict() == Verdict.CRASHED
                ? replaced
                : replaced.stream().filter(called::contains).toList();
        return new BisectSpec(
                verify.chain(),
                verify.dll(),
                verify.cfg(),
                divergence.turn(),
                verify.strict(),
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
        Chain recorded = setup.existingChain();
        return () -> new BisectPlan(recorded, firstTurn, setup.build(), replaced, suspects, width, setup.comparer());
    }
}
