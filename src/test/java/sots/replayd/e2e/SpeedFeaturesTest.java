package sots.replayd.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import sots.replayd.LabTest;
import sots.replayd.Samples;
import sots.replayd.TestLab;
import sots.replayd.api.RunView;
import sots.replayd.plan.Verdict;
import sots.replayd.sim.Fault;
import sots.replayd.sim.HelperKind;
import sots.replayd.sim.SimSettings;

@LabTest
class SpeedFeaturesTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource(HelperKind.class)
    void everyHelperPlaysTheSameChainThroughALostClick(HelperKind helper) {
        try (TestLab lab = TestLab.start(folder, SimSettings.defaults().withHelper(helper))) {
            Map<String, String> before = lab.guestFiles();
            lab.vm().strike(Fault.LOST_CLICK, 3, 1);
            assertThat(lab.run(Verdict.MATCH, "verify", "main").retries()).isPositive();
            assertThat(lab.guestFiles()).isEqualTo(before);
        }
    }

    @Test
    void playingOnLoadsOnceAndAgainAfterAnyOtherOutcome() {
        try (TestLab lab = TestLab.start(folder, SimSettings.defaults().withHelper(HelperKind.BUNDLED))) {
            assertThat(lab.run(Verdict.MATCH, "verify", "main", "--continuous").turns())
                    .extracting(turn -> turn.reached().name())
                    .containsExactly("LAUNCHED", "CONTINUED", "CONTINUED", "CONTINUED");

            lab.vm().strike(Fault.STRAY_CLICK, 3, 1);
            assertThat(lab.run(Verdict.MATCH, "verify", "main", "--continuous").turns())
                    .extracting(turn -> turn.reached().name())
                    .containsExactly("LAUNCHED", "LAUNCHED", "CONTINUED", "CONTINUED");

            assertThat(lab.verify(
                                    Verdict.DIVERGED,
                                    lab.dll(TestLab.bug(4, TestLab.MOVE)),
                                    "hooks=replace",
                                    "--continuous")
                            .divergence()
                            .turn())
                    .isEqualTo(4);
            assertThat(lab.verify(
                                    Verdict.DIVERGED,
                                    lab.dll(TestLab.bug(4, TestLab.MOVE)),
                                    "hooks=compare",
                                    "--continuous")
                            .divergence()
                            .turn())
                    .isEqualTo(4);
        }
    }

    @Test
    void aDoubledEndTurnDoesNotPutTheNextTurnsRecordOnThisOne() {
        try (TestLab lab = TestLab.start(folder)) {
            lab.vm().strike(Fault.DOUBLE_END_TURN, 3, 1);
            lab.verify(
                    Verdict.MATCH,
                    lab.dll(TestLab.bug(4, TestLab.MOVE)),
                    "hooks=compare",
                    "--continuous",
                    "--turns",
                    "2..3");
        }
    }

    @Test
    void severalVmsShareTheTurnsAndTheEarliestDivergenceIsReported() {
        try (TestLab lab = TestLab.start(folder, SimSettings.defaults().withVms(3))) {
            // The earlier bug is found last.
            IntStream.of(140, 141, 142).forEach(vm -> lab.sim.vm(vm).strike(Fault.LOST_CLICK, 3, 1));
            RunView report = lab.verify(
                    Verdict.DIVERGED,
                    lab.dll(TestLab.bug(3, TestLab.MOVE), TestLab.bug(4, TestLab.MOVE)),
                    "hooks=replace");
            assertThat(report.divergence().turn()).isEqualTo(3);
            assertThat(IntStream.of(140, 141, 142).filter(vm -> lab.sim.vm(vm).launches() > 0))
                    .hasSizeGreaterThan(1);
            assertThat(IntStream.of(140, 141, 142).filter(vm -> lab.sim.vm(vm).gameRunning()))
                    .isEmpty();
        }
    }

    @Test
    void aVmThatGoesOutHandsItsTurnBack() {
        try (TestLab lab = TestLab.start(folder, SimSettings.defaults().withVms(2))) {
            IntStream.rangeClosed(2, 5).forEach(turn -> lab.sim.vm(141).strike(Fault.LOST_CLICK, turn, 9));
            lab.vm().strike(Fault.LOST_CLICK, 4, 1);
            int run = lab.detach("verify", "main");
            TestLab.await("a game on the second VM", lab.sim.vm(141)::gameRunning);
            lab.sim.vm(141).setPowered(false);

            RunView report = lab.awaitDone(run);
            assertThat(report.verdict()).isEqualTo(Verdict.MATCH);
            assertThat(report.turns()).extracting(RunView.Turn::vm).containsOnly(140);
            assertThat(report.notes()).anyMatch(note -> note.startsWith("VM 141 could not be restored"));
        }
    }

    @Test
    void aRecordingUsesOneVmAndLeavesTheOtherToTheNextRun() {
        try (TestLab lab = TestLab.start(folder, SimSettings.defaults().withVms(2))) {
            int first = lab.detach("record", "a", "--seed", Samples.path("turn1.sav"), "--turns", 4);
            lab.cli("record", "a", "--seed", Samples.path("turn1.sav"), "--turns", 4)
                    .assertRefused("is recording a already");
            RunView second = lab.record(Verdict.RECORDED, "b", 4);
            assertThat(lab.awaitDone(first).turns())
                    .extracting(RunView.Turn::vm)
                    .doesNotContain(second.turns().getFirst().vm());
            assertThat(lab.roots("a")).isEqualTo(lab.roots("b")).isEqualTo(lab.roots("main"));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {3, TestLab.LAST_TURN})
    void playingOnSeesACrashThatComesAfterTheAutosave(int turn) {
        try (TestLab lab = TestLab.start(folder)) {
            Path dll = lab.dll(Map.of("hooks", List.of(TestLab.MOVE), "turn", turn, "crashAfterSave", true));
            assertThat(lab.verify(Verdict.CRASHED, dll, "hooks=replace", "--continuous")
                            .divergence()
                            .turn())
                    .isEqualTo(turn);
        }
    }

    @Test
    void aCloneOnWhichTheGameAlwaysDiesHandsItsTurnToAnother() {
        try (TestLab lab = TestLab.start(folder, SimSettings.defaults().withVms(2))) {
            IntStream.rangeClosed(2, 5).forEach(turn -> lab.sim.vm(141).strike(Fault.CRASH, turn, 100));
            lab.cli("hold", "--vm", 140);
            int run = lab.detach("verify", "main", "--shim", lab.dll(), "--no-new-code");
            lab.await(run, report -> report.retries() > 0);
            lab.cli("release", "--vm", 140);
            assertThat(lab.awaitDone(run).verdict()).isEqualTo(Verdict.MATCH);
        }
    }
}
