package sots.replayd.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import sots.replayd.LabTest;
import sots.replayd.Samples;
import sots.replayd.TestLab;
import sots.replayd.plan.Verdict;
import sots.replayd.screen.Point;
import sots.replayd.sim.SimSettings;
import sots.replayd.sim.Trait;
import sots.replayd.store.Json;
import sots.replayd.waiting.Look;
import sots.replayd.waiting.Waiter;
import tools.jackson.databind.JsonNode;

/** An operator's calibration, through the REST calls that the dashboard makes. */
@LabTest
class CalibrationTest {
    private static final Point NAME = new Point(400, 260);
    private static final Point TURN_NUMBER = new Point(648, 260);

    @TempDir
    Path folder;

    private TestLab lab;
    private int run;

    private void start(SimSettings settings) {
        lab = TestLab.bare(folder, settings).serve();
        run = lab.detach("calibrate", "--seed", Samples.path("turn1.sav"));
    }

    @AfterEach
    void stop() {
        lab.close();
    }

    private JsonNode question() {
        return new Waiter(Duration.ofMillis(10)).until("a question", Duration.ofMinutes(2), () -> {
            JsonNode question = lab.get("/api/runs/" + run + "/question");
            return question.has("number")
                    ? Look.met(question)
                    : Look.notYet(lab.report(run).toString());
        });
    }

    private JsonNode question(String screen) {
        JsonNode question = question();
        assertThat(question.path("screen").asString()).as(question.toString()).isEqualTo(screen);
        return question;
    }

    private void confirm(String screen, Point click) {
        JsonNode question = question(screen);
        TestLab.await("the screen", lab.vm()::waitsForInput);
        lab.post(
                "/api/runs/" + run + "/confirm",
                "number=" + question.path("number"),
                "x=" + click.x(),
                "y=" + click.y());
    }

    private void confirm(String... screens) {
        for (String screen : screens) {
            confirm(screen, Json.MAPPER.treeToValue(question(screen).path("click"), Point.class));
        }
    }

    private String problem(String screen) {
        return question(screen).path("problem").asString("");
    }

    private void finishFromTheMap() {
        confirm("map", "new-turn", "game-menu", "confirm-quit");
        assertThat(lab.awaitDone(run).verdict()).isEqualTo(Verdict.CALIBRATED);
        assertThat(lab.home.screens().resolve("draft")).doesNotExist();
    }

    @Test
    void aBadClickIsRefusedWhenItIsConfirmed() {
        start(SimSettings.defaults());
        confirm("main-menu", new Point(700, 700));
        assertThat(problem("main-menu")).contains("Nothing around that click stays still");
        confirm("main-menu", new Point(512, 536));
        confirm("load-kind", new Point(512, 90));
        assertThat(problem("load-kind")).contains("That lettering is on main-menu too");
        confirm("load-kind", new Point(512, 290));
        confirm("load-kind-chosen");
        confirm("save-list", TURN_NUMBER);
        assertThat(problem("save-list")).contains("not the same for a save of another turn");
        confirm("save-list", TURN_NUMBER);
        assertThat(problem("save-list")).contains("not the same for a save of another turn");
        confirm("save-list", NAME);
        confirm("save-chosen", "lobby");
        finishFromTheMap();

        assertThat(lab.run(Verdict.RECORDED, "record", "late", "--seed", Samples.path("late-game.sav"), "--turns", 1)
                        .retried())
                .isEmpty();
    }

    @Test
    void backTakesBackOneClickAndARestartKeepsTheOthers() {
        start(SimSettings.defaults().with(Trait.SHIFTED_WINDOW).withSeed(2));
        assertThat(lab.refusal("/api/runs/" + run + "/back")).containsAnyOf("no click to take back", "not an attended");
        confirm("main-menu", "load-kind");
        confirm("load-kind-chosen", new Point(420, 523));
        TestLab.await("the hint", () -> problem("save-list").contains("The game is back on main-menu"));
        lab.post("/api/runs/" + run + "/back");
        JsonNode again = question("load-kind-chosen").path("click");
        confirm(
                "load-kind-chosen",
                new Point(again.path("x").asInt() + 131, again.path("y").asInt()));
        confirm("save-list", "save-chosen");
        question("lobby");

        lab.stopDaemon();
        lab.serve();
        confirm("lobby");
        finishFromTheMap();
        assertThat(lab.record(Verdict.RECORDED, "main", 2).retried()).isEmpty();
    }

    @Test
    void aWrongEndTurnIsAskedForAgainAndNotReplayed() {
        start(SimSettings.defaults());
        confirm("main-menu", "load-kind", "load-kind-chosen", "save-list", "save-chosen", "lobby");
        confirm("map", new Point(512, 20));
        assertThat(problem("map")).contains("Nothing came of this click");
        assertThat(lab.report(run).retries()).isOne();
        confirm("map", new Point(100, 714));
        confirm("new-turn", "game-menu", "confirm-quit");
        assertThat(lab.awaitDone(run).verdict()).isEqualTo(Verdict.CALIBRATED);
    }

    @Test
    void unattendedARowThatChangesWithTheTurnKeepsNothing() {
        lab = TestLab.bare(folder, SimSettings.defaults())
                .configure(yaml -> yaml.replace("[400, 260]", "[648, 260]"))
                .serve();
        assertThat(lab.calibrate(Verdict.INCOMPLETE).reason())
                .contains("not the same for a save of another turn", "recipe.points.save-row");
        assertThat(lab.home.screens()).doesNotExist();
    }
}
