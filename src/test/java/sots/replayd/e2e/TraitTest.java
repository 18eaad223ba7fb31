package sots.replayd.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import sots.replayd.LabTest;
import sots.replayd.TestLab;
import sots.replayd.api.RunView;
import sots.replayd.attempt.Attempt;
import sots.replayd.plan.Verdict;
import sots.replayd.sim.Fault;
import sots.replayd.sim.HelperKind;
import sots.replayd.sim.Quirk;
import sots.replayd.sim.SimSettings;
import sots.replayd.sim.Trait;

/** Games that look and take input in other ways than the default one. */
@LabTest
class TraitTest {
    @TempDir
    Path folder;

    private static Trait[] traits(String names) {
        return Stream.of(names.split(" ", -1)).map(Trait::valueOf).toArray(Trait[]::new);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "STILL_BACKGROUND",
                "BARELY_GREYED DEAF_AFTER_TURN",
                "POLLED_MOUSE HELPER_CONSOLE",
                "SHIFTED_WINDOW",
                "SLEEPING_DISPLAY LATE_INTROS",
                "EARLY_BACKUP LIVE_OK",
                "NO_MOVE LOADING_LABEL"
            })
    void aGameIsCalibratedRecordedAndVerified(String names) {
        try (TestLab lab =
                TestLab.bare(folder, SimSettings.defaults().with(traits(names))).serve()) {
            Map<String, String> before = lab.guestFiles();
            lab.calibrate(Verdict.CALIBRATED);
            assertThat(lab.record(Verdict.RECORDED, "main", 3).retried()).isEmpty();
            assertThat(lab.verify(Verdict.MATCH, lab.dll(), "hooks=replace").retried())
                    .isEmpty();
            RunView onward = lab.verify(Verdict.MATCH, lab.dll(), "hooks=replace", "--continuous");
            // Where the greyed look was not told from the live one, one End Turn comes too early.
            assertThat(onward.retries()).isLessThanOrEqualTo(names.contains("DEAF") ? 1 : 0);
            assertThat(onward.turns())
                    .filteredOn(turn -> turn.reached() == Attempt.Reached.CONTINUED)
                    .hasSizeGreaterThanOrEqualTo(2 - 2 * onward.retries());
            assertThat(lab.guestFiles()).isEqualTo(before);
        }
    }

    @ParameterizedTest
    @CsvSource({"5, BUNDLED", "8, ONE_SHOT", "60, WATCHING"})
    void unattendedCalibrationWorksAtAnySpeed(double speed, HelperKind helper) {
        try (TestLab lab = TestLab.bare(
                        folder, SimSettings.defaults().withSpeed(speed).withHelper(helper))
                .serve()) {
            assertThat(lab.calibrate(Verdict.CALIBRATED).retried()).isEmpty();
            lab.record(Verdict.RECORDED, "main", 1);
        }
    }

    @Test
    void aWindowThatOpensElsewhereNeverCrashesAGoodBuild() {
        try (TestLab lab = TestLab.start(folder, SimSettings.defaults().with(Trait.SHIFTED_WINDOW))) {
            for (int launch = 0; launch < 5; launch++) {
                assertThat(lab.verify(Verdict.MATCH, lab.dll(), "hooks=replace", "--turns", "2..2")
                                .retried())
                        .isEmpty();
            }
        }
    }

    @Test
    void aLostEndTurnIsNoticedUnderAPointerThatLightsItUp() {
        try (TestLab lab = TestLab.bare(folder, SimSettings.defaults().with(Trait.NO_MOVE, Trait.DEAF_AFTER_LOAD))
                .serve()) {
            lab.calibrate(Verdict.CALIBRATED);
            assertThat(lab.record(Verdict.RECORDED, "main", 2).retried())
                    .hasSizeLessThan(2)
                    .allMatch(retry -> retry.reason().contains("had no effect"));
        }
    }

    @Test
    void endTurnIsNeverRepeatedButWaitsLongerOnceItHasComeTooEarly() {
        try (TestLab lab =
                TestLab.start(folder, SimSettings.defaults().with(Trait.DEAF_AFTER_TURN, Trait.DEAF_AFTER_LOAD))) {
            RunView report = lab.run(Verdict.MATCH, "verify", "main", "--continuous");
            assertThat(report.retried())
                    .hasSizeLessThan(3)
                    .allMatch(retry -> retry.reason().contains("the click on map had no effect"));
            assertThat(lab.vm().turnsPlayed()).isEqualTo(4);
        }
    }

    @Test
    void aFrozenMapIsAHangAndOneThatMovesIsNot() {
        try (TestLab lab = TestLab.start(folder)) {
            Path hanging = lab.dll(Map.of("hooks", List.of(TestLab.MOVE), "turn", 2, "hang", true));
            assertThat(lab.verify(Verdict.CRASHED, hanging, "hooks=replace").reason())
                    .contains("hung", "frozen");
            Path endless = lab.dll(Map.of("hooks", List.of(TestLab.MOVE), "turn", 2, "neverEnds", true));
            assertThat(lab.verify(Verdict.INCOMPLETE, endless, "hooks=replace").reason())
                    .doesNotContain("frozen", "had no effect");
        }
    }

    /** The dialog comes twice, spares the control, and would come once more: just as a crash of the build does. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anUnknownDialogIsNeverTheBuildsFault(boolean still) {
        SimSettings settings = still ? SimSettings.defaults().with(Trait.STILL_BACKGROUND) : SimSettings.defaults();
        try (TestLab lab = TestLab.start(folder, settings)) {
            lab.vm().strike(Fault.POPUP, 2, 2);
            RunView report = lab.verify(Verdict.INCOMPLETE, lab.dll(), "hooks=replace");
            assertThat(report.reason())
                    .contains("an unknown screen came twice", "an earlier attempt was stuck on the same picture")
                    .doesNotContain("had no effect");
            assertThat(lab.vm().launches()).isEqualTo(2);
        }
    }

    /** It strikes twice, would spare a control, and strikes again: just as a hang of the build does. */
    @ParameterizedTest
    @CsvSource({"LOST_FOCUS, PAUSES_UNFOCUSED", "LOST_CLICK, STILL_BACKGROUND NO_MOVE"})
    void aFrozenPictureIsNoHangUnlessTheTurnHasBegun(Fault fault, String names) {
        try (TestLab lab =
                TestLab.bare(folder, SimSettings.defaults().with(traits(names))).serve()) {
            lab.calibrate(Verdict.CALIBRATED);
            lab.record(Verdict.RECORDED, "main", 1);
            lab.vm().strike(fault, 2, 2);
            int run = lab.detach("verify", "main", "--shim", lab.dll(), "--no-new-code");
            assertThat(lab.awaitDone(run).verdict()).isIn(Verdict.MATCH, Verdict.INCOMPLETE);
            assertThat(lab.get("/api/runs/" + run + "/attempts").toString())
                    .contains("INPUT")
                    .doesNotContain("HUNG", "\"control\"");
        }
    }

    @Test
    void withNobodyLoggedOnTheLabIsToBlame() {
        try (TestLab lab = TestLab.start(folder, SimSettings.defaults().withQuirks(Set.of(Quirk.RUSSIAN)))) {
            lab.vm().setLoggedOn(false);
            RunView report = lab.verify(Verdict.INCOMPLETE, lab.dll(), "hooks=replace");
            assertThat(report.reason()).contains("nobody is logged on");
            assertThat(lab.cli("doctor").out()).containsPattern("FAIL.*nobody is logged on");
            lab.vm().setLoggedOn(true);
            lab.run(Verdict.MATCH, "resume", report.id());
        }
    }
}
