package sots.replayd.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import sots.replayd.Cli;
import sots.replayd.LabTest;
import sots.replayd.TestLab;
import sots.replayd.api.RunView;
import sots.replayd.chain.Chain;
import sots.replayd.plan.Verdict;
import sots.replayd.shim.Suspect;
import sots.replayd.sim.SimSettings;
import sots.replayd.store.Json;

@LabTest
class PlayOnVerifyTest {
    @TempDir
    Path folder;

    private static Map<String, Object> bug(int turn, String hook, String kind) {
        return Map.of("hooks", List.of(hook), "turn", turn, "path", TestLab.LEAF, "add", 1, kind, true);
    }

    private static List<Boolean> playsOn(TestLab lab, String chain) {
        return lab.chain(chain).turns().stream().map(Chain.Entry::playsOn).toList();
    }

    @Test
    void aVerifyPlaysOnUnlessItIsToldToReload() {
        try (TestLab lab = TestLab.start(folder)) {
            assertThat(playsOn(lab, "main")).containsExactly(null, null, true, true, true);
            assertThat(lab.chain("main").entry(3).hooks()).containsEntry(TestLab.MOVE, 1L);
            assertThat(lab.run(Verdict.MATCH, "verify", "main").reason()).endsWith("1 loaded, 3 played on");
            assertThat(lab.run(Verdict.MATCH, "verify", "main", "--reload").reason())
                    .endsWith("4 loaded, 0 played on");
            lab.cli("verify", "main", "--reload", "--continuous").assertRefused("not both");
        }
    }

    @Test
    void aDivergenceShowsAtOnceTakesThreeLaunchesAndNamesItsSuspect() {
        try (TestLab lab = TestLab.start(folder)) {
            Cli verify = lab.cli(
                    "verify",
                    "main",
                    "--shim",
                    lab.dll(TestLab.bug(4, TestLab.MOVE)),
                    "--shim-cfg",
                    lab.file("shim.cfg", "hooks=replace"));

            assertThat(verify.out())
                    .containsSubsequence(
                            "unconfirmed: turn 4",
                            TestLab.LEAF + ": 0 -> 1",
                            "suspect: Fleet::Move(",
                            "within " + TestLab.RESEARCH,
                            "  side.Maint: 0 -> 1",
                            "DIVERGED: turn 4")
                    .doesNotContain("ticks", "0x");
            assertThat(lab.vm().launches()).isEqualTo(3);
            assertThat(lab.report(1).unconfirmedDivergence()).isNull();
            assertThat(lab.report(1).divergence().suspectHooks())
                    .extracting(Suspect::hook)
                    .containsExactly(TestLab.MOVE);
        }
    }

    @Test
    void aBuildThatDiffersOnlyWhenPlayedOnIsCaughtAndBisected() {
        try (TestLab lab = TestLab.start(folder)) {
            Path dll = lab.dll(bug(4, TestLab.MOVE, "onlyPlayedOn"));
            lab.verify(Verdict.MATCH, dll, "hooks=replace", "--reload");
            RunView report = lab.verify(Verdict.DIVERGED, dll, "hooks=replace");

            assertThat(report.reason()).contains("turn 4: ", "when played on from turn 1");
            assertThat(report.replay()).contains("--turns 2..4", "--continuous");
            RunView bisect = lab.run(Verdict.DIVERGED, "bisect", report.id());
            assertThat(bisect.culpritHooks()).containsExactly(TestLab.MOVE);
            assertThat(bisect.probes()).isEqualTo(3);
        }
    }

    @Test
    void aBugInALoadIsCaughtThoughTheChainKnowsNothingOfItsHook() {
        try (TestLab lab = TestLab.start(folder)) {
            Path dll = lab.file(
                    "load.dll",
                    Json.line(Map.of(
                            "build",
                            "b",
                            "hooks",
                            List.of(TestLab.MOVE),
                            "loadHooks",
                            List.of("Save::Read"),
                            "launchHooks",
                            List.of("Cfg::Read"),
                            "bugs",
                            List.of(bug(4, "Save::Read", "onLoad")))));
            RunView report = lab.verify(Verdict.DIVERGED, dll, "hooks=replace", "--bisect");

            assertThat(report.notes())
                    .anyMatch(note -> note.endsWith("in no turn: Save::Read. So every turn is loaded"));
            assertThat(report.culpritHooks()).containsExactly("Save::Read");
            assertThat(lab.verify(Verdict.MATCH, dll, "hooks=replace\nhook.Save::Read=trace")
                            .reason())
                    .endsWith("1 loaded, 3 played on");
        }
    }

    @Test
    void aGameThatHoldsStateIsNoFaultOfTheBuildAndItsChainLearnsSo() {
        try (TestLab lab = TestLab.start(folder, SimSettings.defaults().withPlayedOnDiffersAt(4))) {
            assertThat(lab.verify(Verdict.MATCH, lab.dll(), "hooks=replace").notes())
                    .anyMatch(note -> note.contains("the game holds state"));
            assertThat(playsOn(lab, "main")).doesNotContain(false);

            lab.record(Verdict.RECORDED, "own", 4);
            assertThat(playsOn(lab, "own")).containsExactly(null, null, true, false, false);
            int launches = lab.vm().launches();
            assertThat(lab.run(Verdict.MATCH, "verify", "own").reason()).endsWith("3 loaded, 1 played on");
            assertThat(lab.vm().launches()).isEqualTo(launches + 1);
        }
    }

    @Test
    void aGameWhoseSecondLoadPlaysAnotherWayIsRecordedAsFreshProcessesPlayIt() {
        try (TestLab lab = TestLab.start(folder, SimSettings.defaults().withSecondLoadDiffersAt(4))) {
            assertThat(lab.record(Verdict.RECORDED, "own", 4).notes())
                    .anyMatch(note -> note.startsWith("turn 4 gave another state"));

            assertThat(lab.roots("own")).isEqualTo(lab.roots("main"));
            lab.run(Verdict.MATCH, "verify", "own");
        }
    }
}
