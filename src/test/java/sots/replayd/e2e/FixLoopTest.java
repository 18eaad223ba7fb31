package sots.replayd.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import sots.replayd.LabTest;
import sots.replayd.TestLab;
import sots.replayd.api.RunView;
import sots.replayd.plan.Verdict;
import sots.replayd.sim.Fault;

/** From a build that fails to one that passes. */
@LabTest
class FixLoopTest {
    @TempDir
    Path folder;

    private static List<Integer> turnsPlayed(TestLab lab, RunView run) {
        return lab.get("/api/runs/" + run.id() + "/attempts")
                .valueStream()
                .map(attempt -> attempt.at("/job/turn").asInt())
                .toList();
    }

    @Test
    void aRetryPlaysTheFailingTurnFirstAndTheRestOnlyIfItMatches() {
        try (TestLab lab = TestLab.start(folder)) {
            RunView good = lab.verify(Verdict.MATCH, lab.dll(), "hooks=replace", "--label", "before");
            RunView bad =
                    lab.verify(Verdict.DIVERGED, lab.dll(TestLab.bug(4, TestLab.MOVE)), "hooks=replace", "--strict");
            assertThat(bad.lastMatched().run()).isEqualTo(good.id());
            assertThat(bad.lastMatched().shim()).isEqualTo(good.shim());
            assertThat(lab.cli("status", bad.id()).out())
                    .contains(
                            "turn 4 last matched in run 1 (before), under build b17", "replayd retry 2 --shim NEW.dll");

            RunView again = lab.run(Verdict.DIVERGED, "retry", bad.id());
            assertThat(turnsPlayed(lab, again)).containsOnly(4);
            assertThat(again.notes()).anyMatch(note -> note.contains("with the same build"));

            RunView fixed = lab.run(Verdict.MATCH, "retry", bad.id(), "--shim", lab.dll(), "--git-bisect");
            assertThat(turnsPlayed(lab, fixed)).startsWith(4).contains(2, 3, 5);
            assertThat(fixed.shim()).isEqualTo(good.shim());
            assertThat(fixed.retryOf()).isEqualTo(bad.id());
            assertThat(lab.report(bad.id()).retriedBy()).containsExactly(again.id(), fixed.id());
            assertThat(lab.get("/api/runs/" + fixed.id() + "/files/request.json")
                            .at("/task/strict")
                            .asBoolean())
                    .isTrue();
            assertThat(lab.cli("retry", good.id()).err()).contains("has a failing turn");
            assertThat(lab.cli("retry", bad.id(), "--shim", lab.dll(), "--shim-cfg", lab.file("off.cfg", "hooks=trace"))
                            .err())
                    .contains("none of this build's new code would run");

            lab.cli("prune", "--older-than", "0s");
            RunView pruned = lab.report(bad.id());
            assertThat(List.of(pruned.pruned(), pruned.canBisect())).containsExactly(true, false);
            assertThat(pruned.replay()).isNull();
            assertThat(lab.cli("retry", bad.id()).err()).contains("has been pruned; give one with --shim");
        }
    }

    @Test
    void aRetryDoesNotPassADllWhoseNewCodeIsNotSwitchedOn() {
        try (TestLab lab = TestLab.start(folder)) {
            lab.vm().strike(Fault.NOISY_TURN, 2, 100);
            RunView noisy = lab.run(Verdict.UNSTABLE, "verify", "main", "--turns", "2..2");

            assertThat(lab.cli("retry", noisy.id(), "--shim", lab.dll()).err())
                    .contains("none of this build's new code would run");
        }
    }

    @Test
    void aSuiteIsRetriedFromItsFailingChain() {
        try (TestLab lab = TestLab.start(folder)) {
            lab.record(
                    Verdict.RECORDED, "brief", 1, "--shim-cfg", lab.file("own.cfg", "hooks=trace\nfpu.force=0x027f"));
            RunView bad = lab.verify(Verdict.DIVERGED, lab.dll(TestLab.bug(4, TestLab.MOVE)), "hooks=replace", "brief");
            assertThat(bad.lastMatched().run())
                    .as("the recording of main is not among the runs")
                    .isNull();
            assertThat(bad.lastMatched().shim().dll())
                    .isEqualTo(lab.chain("main").origin().dll());

            RunView again = lab.run(Verdict.DIVERGED, "retry", bad.id());
            assertThat(turnsPlayed(lab, again)).containsOnly(4);
            assertThat(again.chains())
                    .extracting(RunView::verdict)
                    .containsExactly(Verdict.DIVERGED, Verdict.INCOMPLETE);
            RunView fixed = lab.run(Verdict.MATCH, "retry", again.id(), "--shim", lab.dll());
            assertThat(turnsPlayed(lab, fixed)).startsWith(4).contains(2, 3, 5);
            assertThat(lab.get("/api/runs/" + fixed.id() + "/files/request.json")
                            .at("/task/verifies")
                            .valueStream())
                    .as("each chain keeps its own settings")
                    .extracting(verify -> verify.at("/cfg/fpu.force").asString(""))
                    .containsExactly("", "0x027f");
            RunView inBrief = lab.run(
                    Verdict.DIVERGED,
                    "verify",
                    "brief",
                    "--shim",
                    lab.dll(TestLab.bug(2, TestLab.MOVE)),
                    "--shim-cfg",
                    lab.file("shim.cfg", "hooks=replace"));
            assertThat(inBrief.lastMatched().run()).isEqualTo(fixed.id());
            assertThat(inBrief.lastMatched().shim().cfg().entries()).containsEntry("fpu.force", "0x027f");
        }
    }

    private static String download(TestLab lab, int run, String file) throws Exception {
        return TestLab.send(lab.request("/api/runs/" + run + "/" + file)).body();
    }

    @Test
    void waitReattachesAndGivesTheVerdictWithTheFewUsefulFiles() throws Exception {
        try (TestLab lab = TestLab.start(folder)) {
            int run = lab.detach(
                    "verify",
                    "main",
                    "--shim",
                    lab.dll(TestLab.bug(4, TestLab.MOVE)),
                    "--shim-cfg",
                    lab.file("shim.cfg", "hooks=replace"));
            Path out = folder.resolve("out");
            Path junit = folder.resolve("junit.xml");

            RunView done = lab.run(Verdict.DIVERGED, "wait", run, "--out", out, "--junit", junit);
            assertThat(junit).content().contains("name=\"turn 4\"><failure").isEqualTo(download(lab, run, "junit.xml"));
            assertThat(download(lab, run, "rules.yml"))
                    .contains("Maint")
                    .isEqualTo(lab.cli("status", run, "--print-rules").out());
            assertThat(out.toFile().list())
                    .containsExactlyInAnyOrder("request.json", "report.json", "divergence", "attempts");
            assertThat(out.resolve("divergence/actual.sav")).exists();
            assertThat(out.resolve("attempts").toFile().listFiles())
                    .containsExactly(out.resolve(done.divergence().evidence()).toFile());

            assertThat(lab.cli("wait", run, "--out", out, "--all-evidence", "--git-bisect")
                            .exit())
                    .isOne();
            assertThat(out.resolve("attempts").toFile().list()).hasSameSizeAs(turnsPlayed(lab, done));

            lab.cli("prune", "--older-than", "0s");
            assertThat(lab.cli("wait", run, "--out", out).err()).contains("has been pruned");
            assertThat(out.resolve("divergence/actual.sav")).exists();

            assertThat(lab.cli("wait", 99, "--junit", junit).exit()).isEqualTo(2);
            assertThat(Files.readString(junit)).contains("there is no run 99");
        }
    }

    @Test
    void theJUnitFileOfARunThatHasNotEndedIsAnError() throws Exception {
        try (TestLab lab = TestLab.start(folder)) {
            lab.cli("hold");

            assertThat(download(lab, lab.detach("verify", "main"), "junit.xml"))
                    .contains("errors=\"1\"", "run 1 has not ended");
        }
    }

    @Test
    void gitBisectIsStoppedByWhateverIsNoVerdict() {
        try (TestLab lab = TestLab.start(folder)) {
            lab.cli("hold");
            assertThat(lab.cli("verify", "main", "--git-bisect", "--max-wait", "0s")
                            .exit())
                    .isEqualTo(128);
            assertThat(lab.cli("verify", "main", "--git-bisect", "--detach").exit())
                    .isEqualTo(128);
            assertThat(lab.cli("verify", "main", "--git-bisect", "--shim", "missing.dll")
                            .exit())
                    .isEqualTo(128);
            assertThat(lab.cli("verify", "main", "--git-bisect", "--no-such-option")
                            .exit())
                    .isEqualTo(128);
            lab.stopDaemon();
            assertThat(lab.cli("verify", "main", "--git-bisect").exit()).isEqualTo(128);
        }
    }
}
