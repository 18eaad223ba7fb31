package sots.replayd.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static sots.replayd.TestLab.MOVE;
import static sots.replayd.TestLab.bug;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.WebElement;
import sots.replayd.Browser;
import sots.replayd.LabTest;
import sots.replayd.Samples;
import sots.replayd.TestLab;
import sots.replayd.plan.Verdict;

@LabTest
class RunPageTest {
    private static final String SUMMARY = "//*[@id='summary']";
    private static final String BUTTONS = "//main//*[@class='buttons']";

    @TempDir
    Path folder;

    @Test
    void aDivergenceIsShownAsATreeThenBisectedAndRetriedByKeyboard() {
        try (TestLab lab = TestLab.start(folder);
                Browser browser = new Browser(lab)) {
            lab.verify(Verdict.MATCH, lab.dll(), "hooks=replace", "--label", "a1b2c3");
            browser.open("runs/"
                    + lab.verify(Verdict.DIVERGED, lab.dll(bug(4, MOVE)), "hooks=replace")
                            .id());
            browser.awaitText("Suspect: Fleet::Move");
            assertThat(browser.text())
                    .contains(
                            "Player[32 \"Fane Lao\"] (1) Maint: 0 → 1",
                            "side.Maint 0 1",
                            "Fleet::Move replace 3 0 0",
                            "This turn last matched In run 1 Label a1b2c3",
                            "Changed since the DLL");
            assertThat(browser.all("//*[@class='turn-strip']/button"))
                    .extracting(WebElement::getAccessibleName)
                    .containsExactly("turn 2: matched", "turn 3: matched", "turn 4: failed", "turn 5: not counted");
            browser.screenshot("diverged");
            assertThat(browser.driver.executeScript(
                            "return fetch(arguments[0].href).then((answer) => answer.text())",
                            browser.find(Browser.control("Rules that"))))
                    .asString()
                    .contains("Maint", "why: ''");
            browser.press("turn 4");
            browser.find(SUMMARY + "//img");
            assertThat(browser.text(SUMMARY)).contains("turn 4 · control").doesNotContain("turn 3 ·");

            browser.press("Bisect");
            browser.fill("label", "who did it");
            browser.press("Start the bisect");
            browser.awaitText("Culprit: Fleet::Move It makes 1 difference");
            browser.screenshot("bisect");
            assertThat(browser.text(SUMMARY)).contains("Bisect of run 2", "who did it");
            browser.press("run 2");
            browser.awaitText("Bisected in run 3");

            browser.press("Retry");
            browser.fill("shim", lab.dll());
            browser.screenshot("retry");
            browser.press("Start the retry");
            browser.awaitText(SUMMARY, "MATCH 4 of 4 turns");
            assertThat(browser.text(SUMMARY)).contains("Retry of run 2", "Owner " + Browser.USER);
            browser.press("run 2");
            browser.awaitText("Retried in run 4");
        }
    }

    @Test
    void aDivergenceThatNamesItsHookOffersNoBisect() {
        try (TestLab lab = TestLab.start(folder);
                Browser browser = new Browser(lab)) {
            browser.open("runs/"
                    + lab.verify(Verdict.DIVERGED, lab.dll(bug(2, MOVE)), "hooks=compare")
                            .id());
            browser.awaitText("The record of Fleet::Move");

            assertThat(browser.text(BUTTONS)).isEqualTo("Retry… Evidence All files JUnit JSON");
        }
    }

    @Test
    void aPrunedRunSaysSoAndOffersNothingThatIsGone() {
        try (TestLab lab = TestLab.start(folder);
                Browser browser = new Browser(lab)) {
            int diverged = lab.verify(Verdict.DIVERGED, lab.dll(bug(2, MOVE)), "hooks=replace")
                    .id();
            int incomplete = lab.verify(Verdict.INCOMPLETE, lab.dll(), "hook.Combat::Resolve=replace")
                    .id();
            browser.open("setup");
            browser.press("Prune…");
            browser.fill("olderThan", "0s");
            browser.press("Prune the runs");
            browser.awaitText("Pruned 2 runs");

            for (int run : List.of(incomplete, diverged)) {
                browser.open("runs/" + run);
                browser.awaitPolls(1);
                assertThat(browser.text("//h1")).isEqualTo("Run " + run + ": verify main");
                assertThat(browser.text(SUMMARY)).contains("This run has been pruned");
                assertThat(browser.text(BUTTONS)).isEqualTo(run == diverged ? "Retry… JUnit JSON" : "JUnit JSON");
            }
            browser.awaitText("Maint: 0 → 1");
            assertThat(browser.text()).doesNotContain("Attempts", "plays this turn again");
            browser.screenshot("pruned");
            browser.press("Retry");
            browser.awaitText("//dialog", "That of run " + diverged + " has been pruned");
            browser.open("runs");
            browser.awaitText("· pruned");
        }
    }

    @Test
    void aSweepDoesNotClaimToBeNearlyDoneWhileItReplays() {
        try (TestLab lab = TestLab.start(folder);
                Browser browser = new Browser(lab)) {
            browser.open("start?kind=sweep");
            browser.fill("save", Samples.path("turn2.sav"));
            browser.fill("set", "fpu.force=off,0x1a7f\n");
            browser.submit();
            browser.awaitText("Run 1: sweep");
            List<String> whileReplaying = new ArrayList<>();
            TestLab.await("the verdict", () -> {
                String summary = browser.text(SUMMARY);
                if (summary.startsWith("running") && summary.contains("2 of 2 settings")) {
                    whileReplaying.add(summary);
                }
                return summary.startsWith("DIVERGED");
            });

            assertThat(whileReplaying).isNotEmpty().anyMatch(summary -> !summary.contains("about 1 s left"));
            browser.awaitText("[1 ulp]");
            browser.screenshot("sweep");
        }
    }
}
