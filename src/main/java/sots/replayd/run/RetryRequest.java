package sots.replayd.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import sots.replayd.chain.ChainFile;
import sots.replayd.plan.Divergence;
import sots.replayd.plan.RetriedTurn;
import sots.replayd.shim.ShimConfig;
import sots.replayd.store.Blobs;
import sots.replayd.store.Refusal;

/** A request to verify again what a run has failed, with the failing turn first. What is not given is that run's. */
public record RetryRequest(RunFolder folder, Report report, GivenBuild given) {
    public Intake.CheckedRequest check(Intake intake) {
        FailedVerify failed = FailedVerify.of(folder, report).orElseThrow(this::nothingToRetry);
        VerifySpec spec = failed.spec();
        ShimConfig cfg = given.config().orElse(spec.cfg());
        if (failed.whole() instanceof SuiteSpec
                && spec.options().affected()
                && !cfg.modes().equals(spec.cfg().modes())) {
            throw new Refusal("run " + folder.id()
                    + " played only the chains that call its hooks, and this shim.cfg has others; start a new verify");
        }
        Divergence divergence = failed.divergence();
        boolean sameBuild = given.sha().orElse(spec.dll()).equals(spec.dll())
                && cfg.inheriting(spec.cfg()).equals(spec.cfg());
        intake.note("retries run " + folder.id() + ", with turn " + divergence.turn() + " first"
                + (sameBuild ? ", and with the same build" : ""));
        VerifySpec.Retrying retrying =
                new VerifySpec.Retrying(folder.id(), new RetriedTurn(divergence.turn(), divergence.playedOnFrom()));
        // The builds of a suite differ by what each has taken from its chain.
        Map<String, VerifyRequest.ChainBuild> builds = new LinkedHashMap<>();
        for (VerifySpec earlier : failed.whole() instanceof SuiteSpec suite ? suite.verifies() : List.of(spec)) {
            String chain = intake.context().names().required(earlier.chain(), folder.id());
            Upload dll = given.dll() == null
                    ? dllOf(earlier, intake.context().chains().existing(chain))
                    : given.dll();
            builds.put(
                    chain,
                    new VerifyRequest.ChainBuild(
                            GivenBuild.of(dll, given.config().orElse(earlier.cfg())),
                            earlier.equals(spec) ? retrying : null));
        }
        String rules = spec.accept();
        return new VerifyRequest(
                        List.copyOf(builds.keySet()),
                        given,
                        spec.options().withNoNewCode(spec.options().noNewCode() && !cfg.testsAnyHook()),
                        rules == null ? null : new Upload("accept", rules.getBytes(UTF_8)),
                        null)
                .check(intake, chain -> requireNonNull(builds.get(chain)));
    }

    private Upload dllOf(VerifySpec earlier, ChainFile chain) {
        Blobs files = folder.files().over(chain.files());
        if (folder.pruned() && !files.has(earlier.dll())) {
            throw new Refusal("the DLL of run " + folder.id() + " has been pruned; give one with --shim");
        }
        return new Upload("DLL", files.get(earlier.dll()));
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
