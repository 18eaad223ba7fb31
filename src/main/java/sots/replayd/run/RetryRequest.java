package sots.replayd.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Map;
import sots.replayd.plan.Divergence;
import sots.replayd.plan.RetriedTurn;
import sots.replayd.shim.ShimConfig;
import sots.replayd.store.Blobs;
import sots.replayd.store.Refusal;

/** A request to verify again what a run has failed, with the failing turn first. What is not given is that run's. */
public record RetryRequest(RunFolder folder, Report report, GivenBuild given) {
    public Intake.CheckedRequest check(Intake intake) {
        FailedVerify failed = FailedVerify.of(folder, report).orElseThrow(this::nothingToRetry);
        RunContext context = intake.context();
        VerifySpec spec = failed.spec();
        Upload dll = given.dll() == null ? dllOf(failed, context) : given.dll();
        ShimConfig cfg = given.config().orElse(spec.cfg());
        Divergence divergence = failed.divergence();
        boolean sameBuild =
                dll.sha().equals(spec.dll()) && cfg.inheriting(spec.cfg()).equals(spec.cfg());
        intake.note("retries run " + folder.id() + ", with turn " + divergence.turn() + " first"
                + (sameBuild ? ", and with the same build" : ""));
        String rules = spec.accept();
        return new VerifyRequest(
                        failed.whole().chains().stream()
                                .map(name -> context.names().required(name, folder.id()))
                                .toList(),
                        GivenBuild.of(dll, cfg),
                        spec.options().withNoNewCode(!spec.cfg().testsAnyHook() && !cfg.testsAnyHook()),
                        rules == null ? null : new Upload("accept", rules.getBytes(UTF_8)),
                        null)
                .check(
                        intake,
                        Map.of(
                                failed.chain(context),
                                new VerifySpec.Retrying(
                                        folder.id(), new RetriedTurn(divergence.turn(), divergence.playedOnFrom()))));
    }

    private Upload dllOf(FailedVerify failed, RunContext context) {
        Blobs files = failed.files(context);
        if (folder.pruned() && !files.has(failed.spec().dll())) {
            throw new Refusal("the DLL of run " + folder.id() + " has been pruned; give one with --shim");
        }
        return new Upload("DLL", files.get(failed.spec().dll()));
    }

    private Refusal nothingToRetry() {
        Integer verify = report.result() instanceof RunResult.OfBisect
                ? folder.request().task().earlierRun()
                : null;
        return new Refusal("retry takes a verify that has a failing turn; run " + folder.id() + " is a "
                + report.result().kind() + " that is " + report.standing()
                + (verify != null
                        ? "; retry run " + verify
                        : report.standing().equals("INCOMPLETE") ? "; resume it" : ""));
    }
}
