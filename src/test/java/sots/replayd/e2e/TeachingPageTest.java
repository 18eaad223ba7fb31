package sots.replayd.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import sots.replayd.Browser;
import sots.replayd.LabTest;
import sots.replayd.Samples;
import sots.replayd.TestLab;
import sots.replayd.plan.Verdict;
import sots.replayd.sim.SimSettings;

/** Calibrating and teaching dialogs, which only the browser can do. */
@LabTest
class TeachingPageTest {

    @TempDir
    Path folder;

    @Test
    void aNewLabIsCalibratedInTheBrowserAndTaughtTheDialogThatStopsIt() {
        SimSettings unfamiliar = SimSettings.defaults().withTheme(2).withPopupAtTurn(7);
        try (TestLab lab = TestLab.bare(folder, unfamiliar)
                        .configure(yaml -> yaml.replaceAll("(?m)^recipe:.*\\n(  .*\\n)*", ""))
                        .serve();
                Browser browser = new Browser(lab)) {
            lab.cli("calibrate", "--seed", Samples.path("turn1.sav"), "--unattended")
                    .assertRefused("the position of save-row is not known");
            browser.press("Calibrate");
            browser.fill("seed", Samples.path("turn1.sav"));
            browser.submit();
            for (String screen : List.of(
                    "main-menu",
                    "load-kind",
                    "load-kind-chosen",
                    "save-list",
                    "save-chosen",
                    "lobby",
                    "map",
                    "new-turn",
                    "game-menu",
                    "confirm-quit")) {
                browser.awaitText("(" + screen + ")");
                TestLab.await("the screen", lab.vm()::waitsForInput);
                if (screen.equals("load-kind-chosen")) {
                    browser.drag(420, 523, 420, 523);
                    browser.press("Confirm");
                    browser.awaitText("The game is back on main-menu");
                    assertThat(List.of("//*[@id='question']", "//button[.='Confirm']", "//div[@class='picker']"))
                            .allMatch(browser::inView);
                    browser.screenshot("calibration-back");
                    browser.press("Back to load-kind-chosen");
                    browser.awaitText("(load-kind-chosen)");
                    browser.drag(551, 523, 551, 523);
                }
                if (screen.equals("save-list")) {
                    browser.drag(700, 60, 700, 60);
                    browser.press("Confirm");
                    browser.awaitText("Nothing around that click stays still");
                    browser.drag(400, 260, 400, 260);
                    browser.screenshot("calibration");
                }
                browser.press("Confirm");
            }
            browser.awaitText("CALIBRATED");

            int run = lab.detach("record", "first", "--seed", Samples.path("turn3.sav"), "--turns", 5);
            browser.open("runs/" + run);
            browser.awaitText("an unknown screen came twice");
            browser.awaitText("Where it stopped");
            assertThat(lab.chain("first").last().turn()).isEqualTo(6);
            browser.screenshot("stopped");
            browser.press("Teach this screen");
            browser.drag(470, 418, 556, 442);
            browser.drag(512, 430, 512, 430);
            browser.screenshot("teach");
            browser.find("//button[.='Teach']").click();
            browser.awaitText("Resume the run to go on");
            browser.press("Resume");
            browser.awaitText("RECORDED");

            assertThat(lab.chain("first").origin().recipe())
                    .anyMatch(line -> line.matches("answer dialog-.* with 51\\d,4[23]\\d"));
            assertThat(lab.run(Verdict.MATCH, "verify", "first", "--turns", "7..7")
                            .notes())
                    .isEmpty();
            browser.open("setup");
            browser.press("Check the lab");
            browser.awaitText("every screen is known");
            assertThat(browser.text()).contains("Last matched", "confirm-quit");
            browser.screenshot("setup");
            browser.press("Forget dialog-");
            browser.press("Forget it");
            browser.awaitText("None. Teach one");
            assertThat(lab.run(Verdict.MATCH, "verify", "first", "--turns", "4..4")
                            .notes())
                    .anyMatch(note -> note.contains("other answers"));
        }
    }

    @Test
    void aDialogIsTaughtOnTheLiveScreenOfARunThatAsksForHelp() {
        try (TestLab lab = TestLab.prepared(folder, SimSettings.defaults().withPopupAtTurn(3))
                        .configure(yaml -> yaml.replace("turn: 6s", "turn: 3m"))
                        .serve();
                Browser browser = new Browser(lab)) {
            browser.open("runs/" + lab.detach("verify", "main"));
            TestLab.await("the dialog", () -> lab.vm().shows("A DERELICT HAS BEEN FOUND"));
            browser.awaitText("may need help");
            browser.drag(360, 348, 660, 372);
            browser.drag(512, 430, 512, 430);
            assertThat(List.of("//button[.='Teach']", "//div[@class='picker']")).allMatch(browser::inView);
            browser.screenshot("teach-live");
            browser.find("//button[.='Teach']").click();
            browser.awaitText("MATCH");
            assertThat(lab.vm().launches()).isOne();
        }
    }
}
