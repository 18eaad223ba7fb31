package sots.replayd.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static sots.replayd.Lessons.HEADING;
import static sots.replayd.Lessons.OK;
import static sots.replayd.Lessons.lesson;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import sots.replayd.LabTest;
import sots.replayd.Lessons;
import sots.replayd.TestLab;
import sots.replayd.api.RunView;
import sots.replayd.plan.Verdict;
import sots.replayd.screen.Point;
import sots.replayd.screen.Region;
import sots.replayd.sim.Fault;
import sots.replayd.sim.SimSettings;
import sots.replayd.sim.Trait;
import tools.jackson.databind.JsonNode;

/** Dialogs: asking for help, teaching, and answering. */
@LabTest
class DialogTest {
    @TempDir
    Path folder;

    /** With time for a person to teach while the run waits. */
    private TestLab patient(SimSettings settings) {
        return TestLab.prepared(folder, settings)
                .configure(yaml -> yaml.replace("turn: 6s", "turn: 2m"))
                .serve();
    }

    private static String lastFailure(RunView run) {
        return "/api/runs/" + run.id() + "/attempts/"
                + run.retried().get(run.retries() - 1).attempt() + "/teach";
    }

    @Test
    void aBattleIsTaughtClickByClickWhileTheRunWaits() {
        try (TestLab lab = patient(SimSettings.defaults().withPopupAtTurn(3).with(Trait.BATTLE))) {
            int run = lab.detach("verify", "main");
            lab.await(run, report -> String.valueOf(report.reason()).contains("may need help"));
            assertThat(lab.cli("status").out())
                    .contains("may need help: \"Play the turn\" has taken far longer than usual");
            Lessons.teachAll(lab, run, true);
            RunView report = lab.awaitDone(run);
            assertThat(report.verdict()).isEqualTo(Verdict.MATCH);
            assertThat(report.retried()).isEmpty();
            assertThat(lab.vm().launches()).isOne();
            assertThat(report.notes()).anyMatch(note -> note.contains("answer results with 640,560"));
            assertThat(lab.refusal("/api/runs/" + run + "/teach", lesson("late", OK, HEADING)))
                    .contains("no live screen");
            assertThat(lab.run(Verdict.MATCH, "verify", "main", "--continuous").retried())
                    .isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "REPEATED_DIALOG, HOVER, 3",
        "REPEATED_DIALOG, STILL_BACKGROUND, 3",
        "MOVING_OK, SHIFTED_WINDOW, 1",
        "HELPER_CONSOLE, HOVER, 1",
        "LATE_DIALOG, DEAF_AFTER_TURN, 1"
    })
    void aDialogIsAnsweredOnceForEachTimeThatItComes(Trait trait, Trait other, int times) {
        SimSettings settings =
                SimSettings.defaults().withPopupAtTurn(2).with(trait, other).withSeed(2);
        try (TestLab lab = patient(settings)) {
            int run = lab.detach("verify", "main", "--turns", "2..2");
            Lessons.teachAll(lab, run, false);
            assertThat(lab.awaitDone(run).verdict()).isEqualTo(Verdict.MATCH);
            for (int launch = 0; launch < (other == Trait.SHIFTED_WINDOW ? 3 : 1); launch++) {
                // A map that is deaf after a turn costs one End Turn when it is played on, as TraitTest shows.
                RunView report =
                        lab.run(Verdict.MATCH, "verify", "main", "--reload=" + (other == Trait.DEAF_AFTER_TURN));
                assertThat(report.retried()).isEmpty();
                assertThat(lab.get("/api/runs/" + report.id() + "/attempts")
                                .get(0)
                                .path("pictures"))
                        .filteredOn(name -> name.asString().contains("derelict"))
                        .hasSize(times);
            }
        }
    }

    @Test
    void aDialogThatWasThereBeforeAClickStopsTheRunTheSecondTimeToo() {
        try (TestLab lab = TestLab.start(
                folder, SimSettings.defaults().withPopupAtTurn(2).with(Trait.LATE_DIALOG, Trait.BARELY_GREYED))) {
            RunView stopped = lab.run(Verdict.INCOMPLETE, "verify", "main", "--turns", "2..2");
            assertThat(stopped.reason()).contains("an unknown screen came twice");
            lab.post(lastFailure(stopped), lesson("derelict", OK, HEADING));
            lab.run(Verdict.MATCH, "resume", stopped.id());
        }
    }

    @Test
    void dialogsAreAnsweredWithAPointerThatCannotBeParked() {
        try (TestLab lab = TestLab.bare(
                        folder, SimSettings.defaults().withPopupAtTurn(4).with(Trait.NO_MOVE, Trait.REPEATED_DIALOG))
                .serve()) {
            lab.calibrate(Verdict.CALIBRATED);
            RunView stopped = lab.record(Verdict.INCOMPLETE, "main", 4);
            lab.post(lastFailure(stopped), lesson("derelict", OK, HEADING));
            lab.run(Verdict.RECORDED, "resume", stopped.id());
            assertThat(lab.run(Verdict.MATCH, "verify", "main", "--continuous").retried())
                    .isEmpty();
        }
    }

    @Test
    void aDialogThatStopsACalibrationIsAnsweredOnceItIsTaught() {
        try (TestLab lab =
                TestLab.bare(folder, SimSettings.defaults().withPopupAtTurn(2)).serve()) {
            RunView stopped = lab.calibrate(Verdict.INCOMPLETE);
            assertThat(stopped.retries()).isEqualTo(2);
            lab.post(lastFailure(stopped), lesson("derelict", OK, HEADING));
            lab.run(Verdict.CALIBRATED, "resume", stopped.id());
            assertThat(lab.record(Verdict.RECORDED, "main", 2).retried()).isEmpty();
        }
    }

    @Test
    void teachingAgainReplacesTheOldAnswerAndARegionOfEveryTurnIsRefused() {
        try (TestLab lab = TestLab.start(folder, SimSettings.defaults().withPopupAtTurn(3))) {
            RunView stopped = lab.record(Verdict.INCOMPLETE, "new", 2);
            String teach = lastFailure(stopped);
            assertThat(lab.refusal(teach, lesson("menu", OK, new Region(964, 702, 60, 24))))
                    .contains("also shows on the screen map");
            assertThat(lab.refusal(teach, lesson("flat", OK, new Region(330, 440, 60, 12))))
                    .contains("flat colour");
            assertThat(lab.refusal(teach, lesson("map", OK, HEADING))).contains("has its click in the recipe");

            lab.post(teach, lesson("wrong", new Point(512, 390), HEADING));
            lab.post(teach, lesson("right", OK, new Region(470, 418, 86, 24)));
            assertThat(lab.get("/api/dialogs").propertyNames()).containsExactly("right");
            lab.run(Verdict.RECORDED, "resume", stopped.id());

            lab.post("/api/dialogs/right/forget");
            RunView verify = lab.run(Verdict.INCOMPLETE, "verify", "new");
            assertThat(verify.notes()).anyMatch(note -> note.contains("Only then: [answer right with 512,430]"));
            lab.post(lastFailure(verify), lesson("renamed", new Point(515, 428), HEADING));
            assertThat(lab.run(Verdict.MATCH, "resume", verify.id()).notes()).isEmpty();
        }
    }

    @Test
    void anotherLookOfAScreenIsListedAndForgotten() {
        try (TestLab lab = TestLab.start(folder)) {
            lab.vm().strike(Fault.POPUP, 2, 1);
            RunView run = lab.run(Verdict.MATCH, "verify", "main", "--turns", "2..2");
            lab.post(lastFailure(run), lesson("lobby", null, HEADING));
            lab.stopDaemon();
            lab.serve();
            List<JsonNode> looks = lab.get("/api/references")
                    .valueStream()
                    .filter(reference -> reference.path("screen").asString().equals("lobby"))
                    .toList();
            assertThat(looks)
                    .extracting(look -> look.path("lastMatch").isObject())
                    .containsExactly(true, false);
            lab.post("/api/references/" + looks.get(1).path("id").asString() + "/forget");
            assertThat(lab.get("/api/references")).hasSize(10).contains(looks.getFirst());
        }
    }
}
