package sots.replayd.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import sots.replayd.Browser;
import sots.replayd.LabTest;
import sots.replayd.Samples;
import sots.replayd.TestLab;
import sots.replayd.Tools;
import sots.replayd.api.LeafView;
import sots.replayd.api.RunView;
import sots.replayd.plan.Verdict;
import sots.replayd.sim.Fault;
import sots.replayd.sim.SimSettings;

@LabTest
class DashboardTest {
    @TempDir
    Path folder;

    @BeforeEach
    void needsChromium() {
        Tools.require("chromium");
        Tools.require("chromedriver");
    }

    @Test
    void aNewLabIsCalibratedInTheBrowserAndTaughtTheDialogThatStopsIt() {
        SimSettings unfamiliar = SimSettings.defaults().withTheme(2).withPopupAtTurn(7);
        try (TestLab lab = TestLab.bare(folder, unfamiliar)
                        .configure(yaml -> yaml.replaceAll("(?m)^recipe:.*\\n(  .*\\n)*", ""))
                        .serve();
                Browser browser = new Browser(lab)) {
            lab.cli("calibrate", "--seed", Samples.path("turn1.sav"), "--unattended")
                    .assertRefused("the position of save-row is not known");
            browser.open("start");
            browser.find("//section[h3='Calibrate']//input[@name='seed']")
                    .sendKeys(Samples.path("turn1.sav").toString());
            browser.press("Calibrate");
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
            assertThat(browser.text()).contains("Last matched", "Forget confirm-quit");
            browser.screenshot("setup");
            browser.press("Forget dialog-");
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

    @Test
    void aDivergenceIsShownAsATreeAndBisectedByKeyboard() {
        try (TestLab lab = TestLab.start(folder);
                Browser browser = new Browser(lab)) {
            lab.verify(Verdict.MATCH, lab.dll(), "hooks=replace", "--label", "a1b2c3");
            browser.open("start");
            browser.find("//option[.='main']");
            browser.find("//input[@name='shim']")
                    .sendKeys(lab.dll(TestLab.bug(4, TestLab.MOVE)).toString());
            browser.find("//input[@name='cfg']")
                    .sendKeys(lab.file("shim.cfg", "hooks=replace").toString());
            browser.press("Verify");
            browser.awaitText("Suspect: Fleet::Move");
            assertThat(browser.text())
                    .contains(
                            "DIVERGED",
                            "Player[32 \"Fane Lao\"] (1)",
                            "Maint: 0 -> 1",
                            "side.Maint 0 1",
                            "Fleet::Move replace 3 0 0");
            browser.press("5. turn 4");
            browser.find("//img[@alt='07-map']");
            browser.screenshot("diverged");

            browser.press("Bisect");
            browser.awaitText("Fleet::Move moves 1 leaf");
            browser.screenshot("bisect");
            browser.press("main");
            assertThat(browser.find("//table[@class='grid']/tbody").getText().lines())
                    .containsExactly(
                            "run 2 b17 DIVERGED ✓ ✓ ✗ ·",
                            "run 1 a1b2c3 MATCH",
                            "4 of 4 turns (2..5); 2 of 3 replaced hooks ran; 1 loaded, 3 played on",
                            "✓ ✓ ✓ ✓");
            browser.screenshot("chain");

            lab.vm().strike(Fault.LOST_CLICK, 3, 7);
            int run = lab.detach("verify", "main");
            browser.press("Overview");
            browser.awaitText("turn 3 · Play the turn");
            browser.find("//img[@alt='The screen now']");
            browser.screenshot("overview");
            browser.press("Cancel run " + run);
            assertThat(lab.awaitDone(run).reason()).isEqualTo("cancelled");
        }
    }

    @Test
    void textFromSavesLabelsAndTracesStaysText() {
        try (TestLab lab = TestLab.start(folder);
                Browser browser = new Browser(lab)) {
            String markup = "<img src=x id=planted><b>bold</b>";
            Path awkward = Samples.path("turn3-awkward.sav");
            Path loose = lab.file("home/chains/loose/.keep", "").getParent();
            lab.cli("checksum", "--record-chain", loose, Samples.path("turn2.sav"), awkward);
            RunView run = lab.run(
                    Verdict.DIVERGED,
                    "verify",
                    "loose",
                    "--shim",
                    lab.dll(List.of(markup)),
                    "--no-new-code",
                    "--label",
                    markup);
            String planted = run.divergence().differences().stream()
                    .map(LeafView::a)
                    .filter(text -> text != null && text.contains("<"))
                    .findFirst()
                    .orElseThrow();

            browser.open("runs/" + run.id());
            browser.awaitText("leaf difference(s)");
            TestLab.await("the whole tree", () -> (Boolean) browser.driver.executeScript(
                    "document.querySelectorAll('.tree details').forEach(d => d.open = true); return document.body.textContent.includes(arguments[0])",
                    planted));
            assertThat(browser.text()).contains("(" + markup + ")", markup + " trace");
            assertThat(browser.driver.findElements(By.cssSelector("#planted, main b, main script, .tree img")))
                    .isEmpty();

            browser.open("runs/"
                    + lab.run(Verdict.DIVERGED, "sweep", Samples.path("turn2.sav"), "--set", "fpu.force=off,0x1a7f")
                            .id());
            browser.awaitText("[1 ulp]");
            browser.screenshot("sweep");
        }
    }
}
