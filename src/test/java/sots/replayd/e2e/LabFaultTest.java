package sots.replayd.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import sots.replayd.LabTest;
import sots.replayd.TestLab;
import sots.replayd.api.RunView;
import sots.replayd.plan.Verdict;
import sots.replayd.sim.Fault;

/** Each fault strikes the same turn twice, which is as often as it takes to confirm a divergence. */
@LabTest
class LabFaultTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource(
            mode = EnumSource.Mode.EXCLUDE,
            names = {"NOISY_TURN", "FLEET_ORDER"})
    void aFaultNeverBecomesARootOrAVerdict(Fault fault) {
        try (TestLab lab = TestLab.start(folder)) {
            Map<String, String> before = lab.guestFiles();
            int times = fault == Fault.POPUP || fault == Fault.SLOW_MENU ? 1 : 2;
            lab.vm().strike(fault, 3, times);
            RunView recorded = lab.record(Verdict.RECORDED, "faulty", 2);
            assertThat(lab.roots("faulty")).isEqualTo(lab.roots("main").subList(0, 3));
            assertThat(lab.vm().struck()).containsKey(fault);
            if (Set.of(Fault.LOST_CLICK, Fault.DOUBLE_END_TURN, Fault.STRAY_CLICK, Fault.CRASH, Fault.TORN_SAVE)
                    .contains(fault)) {
                assertThat(recorded.retried())
                        .filteredOn(retry -> retry.turn() == 3)
                        .hasSizeGreaterThanOrEqualTo(2);
            }

            // A dialog that comes twice stops the run, to be taught.
            lab.vm().strike(fault, 4, fault == Fault.POPUP ? 1 : 2);
            lab.verify(Verdict.MATCH, lab.dll(), "hooks=replace", "--turns", "4..4");
            assertThat(lab.guestFiles()).isEqualTo(before);
        }
    }

    @Test
    void aStaleAutosaveIsNeverCountedWhenEndTurnIsLostToo() {
        try (TestLab lab = TestLab.start(folder)) {
            lab.vm().strike(Fault.STALE_AUTOSAVE, 2, 1);
            lab.vm().strike(Fault.LOST_CLICK, 2, 1);
            RunView report = lab.run(Verdict.MATCH, "verify", "main", "--turns", "2..2");
            assertThat(report.retried().getFirst().reason())
                    .contains("end-turn.yml:", "for (Autosave).sav", "had no effect");
            assertThat(lab.home.runs().resolve(report.id() + "/attempts/0001-turn-2/failure.png"))
                    .isNotEmptyFile();
        }
    }

    @Test
    void aDoubledEndTurnKeepsItsFrameAndItsReason() {
        try (TestLab lab = TestLab.start(folder)) {
            lab.vm().strike(Fault.DOUBLE_END_TURN, 2, 1);
            RunView report = lab.run(Verdict.MATCH, "verify", "main", "--turns", "2..2");
            assertThat(report.retried().getFirst().reason())
                    .containsAnyOf("has Summary.Turn", "pressed twice")
                    .endsWith("failure.png");
        }
    }

    @Test
    void clicksThatAreAlwaysLostAreNeverACrash() {
        try (TestLab lab = TestLab.start(folder)) {
            lab.vm().strike(Fault.LOST_CLICK, 2, 100);
            assertThat(lab.verify(Verdict.INCOMPLETE, lab.dll(), "hooks=replace")
                            .reason())
                    .contains("turn 2", "did not count");
        }
    }
}
