package sots.replayd.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import sots.replayd.Cli;
import sots.replayd.LabTest;
import sots.replayd.Samples;
import sots.replayd.TestLab;
import sots.replayd.api.RunView;
import sots.replayd.plan.Verdict;
import sots.replayd.sim.Fault;
import sots.replayd.sim.SimSettings;

@LabTest
class RecordTest {
    @TempDir
    Path folder;

    @Test
    void anExtendedChainIsTheChainThatOneRecordingGives() {
        try (TestLab lab = TestLab.start(folder)) {
            Map<String, String> before = lab.guestFiles();
            lab.record(Verdict.RECORDED, "parts", 2);
            assertThat(lab.vm().launches())
                    .as("the first turn is played in two processes")
                    .isGreaterThanOrEqualTo(2);
            lab.run(Verdict.RECORDED, "record", "parts", "--extend", "--turns", 2);

            assertThat(lab.roots("parts")).hasSize(5).doesNotHaveDuplicates().isEqualTo(lab.roots("main"));
            assertThat(lab.chain("parts").origin().buildId()).isEqualTo("lab-good");
            assertThat(lab.guestFiles()).isEqualTo(before);
            assertThat(lab.vm().gameRunning()).isFalse();
            assertThat(lab.cli("chains").out())
                    .contains("parts  4 turns (1 to 5)  build lab-good  not yet reproduced in full");

            lab.run(Verdict.MATCH, "verify", "parts");
            assertThat(lab.cli("chains", "parts").out())
                    .startsWith("4 turns, reproduced in full")
                    .contains("turn 5  " + lab.roots("main").get(4));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"turn3-respelled.sav", "turn3-awkward.sav", "late-game.sav"})
    void anySeedRecordsAndMatches(String seed) {
        try (TestLab lab = TestLab.start(folder)) {
            lab.run(Verdict.RECORDED, "record", "other", "--seed", Samples.path(seed), "--turns", 2);
            assertThat(lab.run(Verdict.MATCH, "verify", "other").turnsDone()).isEqualTo(2);
        }
    }

    @Test
    void aBadSeedIsRefusedByNameAndCauseBeforeTheVmIsTouched() {
        try (TestLab lab = TestLab.start(folder)) {
            byte[] whole = Samples.bytes("turn1.sav");
            Map.of(
                            lab.file("cut.sav", Arrays.copyOf(whole, whole.length / 2)), "cut",
                            lab.file("empty.sav", ""), "empty",
                            lab.file("notes.sav", "not a save at all"), "not a save",
                            folder.resolve("gone.sav"), "no such file")
                    .forEach((seed, cause) -> {
                        Cli result = lab.cli("record", "new", "--seed", seed, "--turns", 1);
                        result.assertRefused(seed.getFileName().toString());
                        assertThat(result.err().replace(seed.getFileName().toString(), ""))
                                .contains(cause);
                    });
            assertThat(lab.home.chains().resolve("new")).doesNotExist();
            assertThat(lab.vm().launches()).isZero();
        }
    }

    @Test
    void anUnreachableGuestIsNamedAndTheRunCanBeResumed() {
        try (TestLab lab = TestLab.start(folder)) {
            lab.vm().setReachable(false);
            RunView failed = lab.record(Verdict.INCOMPLETE, "new", 1);
            assertThat(failed.reason()).contains("the guest of VM 140 is unreachable at re@127.0.0.1");
            assertThat(lab.home.chains().resolve("new")).doesNotExist();
            assertThat(lab.cli("status").out()).contains("VM 140  down");

            lab.vm().setReachable(true);
            lab.run(Verdict.RECORDED, "resume", failed.id());
            assertThat(lab.roots("new")).isEqualTo(lab.roots("main").subList(0, 2));
        }
    }

    @Test
    void anUncalibratedLabIsRefusedWithTheCommandToRun() {
        try (TestLab lab = TestLab.bare(folder, SimSettings.defaults()).serve()) {
            lab.cli("record", "new", "--seed", Samples.path("turn1.sav"), "--turns", 1)
                    .assertRefused("not calibrated", "replayd calibrate --seed");
        }
    }

    @Test
    void aCalibrationWhoseTurnsDoNotCountKeepsNothing() {
        try (TestLab lab = TestLab.bare(folder, SimSettings.defaults()).serve()) {
            lab.vm().strike(Fault.CRASH, 3, 10);
            lab.run(Verdict.INCOMPLETE, "calibrate", "--unattended", "--seed", Samples.path("turn1.sav"));
            assertThat(lab.home.screens()).doesNotExist();
        }
    }

    @Test
    void aGameThatDisagreesWithItselfRecordsNothing() {
        try (TestLab lab = TestLab.start(folder, SimSettings.defaults().withFaults(Map.of(Fault.NOISY_TURN, 1.0)))) {
            assertThat(lab.record(Verdict.UNSTABLE, "new", 3).reason()).contains("seeds pinned");
            assertThat(lab.home.chains().resolve("new")).doesNotExist();
        }
    }

    @Test
    void aChainIsNeitherOverwrittenNorExtendedByAnotherBuild() {
        try (TestLab lab = TestLab.start(folder)) {
            lab.cli("record", "main", "--seed", Samples.path("turn1.sav"), "--turns", 1)
                    .assertRefused("exists", "--extend");
            lab.cli("record", "main", "--extend", "--turns", 1, "--shim", lab.dll())
                    .assertRefused("only by the build that began it");
            lab.cli("record", "main", "--extend", "--turns", 1, "--shim-cfg", lab.file("c.cfg", "hooks=replace"))
                    .assertRefused("only by the build that began it");
            lab.cli("record", "new", "--seed", Samples.path("turn1.sav"), "--turns", 10_001)
                    .assertRefused("from 1 to 10000");
        }
    }
}
