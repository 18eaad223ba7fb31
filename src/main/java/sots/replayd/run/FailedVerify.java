package sots.replayd.run;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import sots.replayd.attempt.Attempt;
import sots.replayd.plan.BisectTarget;
import sots.replayd.plan.Divergence;

/**
 * A verify that has ended with a divergence, which a bisect or a retry starts from.
 *
 * @param spec of a suite, that of the chain which gave the run its verdict
 */
public record FailedVerify(
        RunFolder folder, RunSpec whole, VerifySpec spec, RunStatus.Done done, Divergence divergence) {
    public static boolean canRetry(Report report) {
        return report.done().isPresent()
                && report.result().divergence() != null
                && (report.result() instanceof RunResult.OfVerify || report.result() instanceof RunResult.OfSuite);
    }

    public static boolean canBisect(Report report) {
        Divergence divergence = report.result().divergence();
        return divergence != null
                && canRetry(report)
                && report.done()
                        .map(RunStatus.Done::verdict)
                        .filter(verdict -> verdict.blamesTheBuild() && BisectTarget.isNeeded(verdict, divergence))
                        .isPresent();
    }

    static Optional<FailedVerify> of(RunFolder folder, Report report) {
        if (!canRetry(report)) {
            return Optional.empty();
        }
        RunSpec whole = folder.request().task();
        Optional<VerifySpec> spec = whole instanceof SuiteSpec suite
                        && report.result() instanceof RunResult.OfSuite results
                ? results.worst()
                        .map(worst -> suite.verifies().get(suite.chains().indexOf(worst.chain())))
                : Optional.of((VerifySpec) whole);
        return spec.map(failed -> new FailedVerify(
                folder,
                whole,
                failed,
                report.done().orElseThrow(),
                requireNonNull(report.result().divergence())));
    }

    /** Its chain's present name. */
    String chain(RunContext context) {
        return context.names().required(spec.chain(), folder.id());
    }

    List<Attempt> attempts() {
        return folder.attemptsOn(spec.chain());
    }
}
