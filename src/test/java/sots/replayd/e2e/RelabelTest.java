package sots.replayd.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import sots.replayd.LabTest;
import sots.replayd.TestLab;
import sots.replayd.api.LeafView;
import sots.replayd.api.RunView;
import sots.replayd.chain.Chain;
import sots.replayd.plan.Verdict;
import sots.replayd.sim.Fault;

@LabTest
class RelabelTest {
    @TempDir
    Path folder;

    @Test
    void anotherOrderOfNewFleetsMatchesModuloPiAndIsCountedApart() {
        try (TestLab lab = TestLab.start(folder)) {
            lab.vm().strike(Fault.FLEET_ORDER, 3, 1);
            RunView report = lab.run(Verdict.MATCH, "verify", "main");
            assertThat(report.turnsRelabelled()).isEqualTo(1);
            assertThat(lab.cli("status", report.id()).out()).containsPattern("turn 3 .* matches modulo pi = \\{\\d+");

            lab.vm().strike(Fault.FLEET_ORDER, 3, 1);
            assertThat(lab.run(Verdict.UNSTABLE, "verify", "main", "--strict").reason())
                    .contains("--strict refuses pi");
        }
    }

    @Test
    void aBugBesideARelabellingIsStillTheOneLeaf() {
        try (TestLab lab = TestLab.start(folder)) {
            lab.vm().strike(Fault.FLEET_ORDER, 3, 2);
            RunView report = lab.verify(Verdict.DIVERGED, lab.dll(TestLab.bug(3, TestLab.MOVE)), "hooks=replace");
            assertThat(report.divergence().differences())
                    .extracting(LeafView::path)
                    .containsExactly(TestLab.LEAF);
        }
    }

    @Test
    void aChainOfLooseSavesIsVerifiedWithNoControl() throws IOException {
        try (TestLab lab = TestLab.start(folder)) {
            Path files = lab.home.chains().resolve("main/chain.files");
            Path loose = Files.createDirectory(lab.home.chains().resolve("loose"));
            Chain main = lab.chain("main");
            lab.cli(
                    "checksum",
                    "--record-chain",
                    loose,
                    files.resolve(main.entry(1).save().hex()),
                    files.resolve(main.entry(2).save().hex()));

            lab.cli("verify", "loose").assertRefused("no build of its own");
            lab.run(Verdict.MATCH, "verify", "loose", "--shim", lab.dll(), "--no-new-code");
            assertThat(lab.run(Verdict.DIVERGED, "verify", "loose", "--shim", lab.dll(TestLab.bug(2)), "--no-new-code")
                            .reason())
                    .contains("no control was run");
        }
    }
}
