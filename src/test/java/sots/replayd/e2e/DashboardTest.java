package sots.replayd.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static sots.replayd.TestLab.MOVE;
import static sots.replayd.TestLab.bug;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import sots.replayd.Browser;
import sots.replayd.LabTest;
import sots.replayd.Samples;
import sots.replayd.TestLab;
import sots.replayd.api.LeafView;
import sots.replayd.api.RunView;
import sots.replayd.plan.Verdict;

/** What holds for every page. */
@LabTest
class DashboardTest {
    private static final String MARKUP = "//*[@id='planted'] | //main//b | //main//script | //*[@class='tree']//img";

    @TempDir
    Path folder;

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
            browser.awaitText("Turn 3: ");
            TestLab.await("the whole tree", () -> (Boolean) browser.driver.executeScript(
                    "document.querySelectorAll('.tree details').forEach(d => d.open = true); return document.body.textContent.includes(arguments[0])",
                    planted));
            assertThat(browser.text()).contains("Label " + markup, markup + " trace");
            assertThat(browser.all(MARKUP)).isEmpty();

            for (String page : List.of("", "runs", "chains/loose")) {
                browser.open(page);
                browser.awaitText(markup);
                assertThat(browser.all(MARKUP)).isEmpty();
            }
        }
    }

    @Test
    void pollingAsksForLittleAndLeavesTypingSelectionAndFoldsAlone() {
        try (TestLab lab = TestLab.start(folder);
                Browser browser = new Browser(lab)) {
            int run = lab.verify(Verdict.DIVERGED, lab.dll(bug(2, MOVE)), "hooks=replace")
                    .id();
            browser.open("runs/" + run);
            browser.awaitText("Maint: 0 → 1");
            browser.press("players");
            browser.press("The command that plays");
            browser.driver.executeScript(
                    "getSelection().selectAllChildren(arguments[0])", browser.find("//p[@class='outcome']"));

            lab.run(Verdict.MATCH, "verify", "main", "--turns", "2..2");
            browser.awaitPolls(2);
            assertThat(browser.text()).contains("replayd ").doesNotContain("Maint: 0 → 1");
            assertThat(browser.driver.executeScript("return getSelection().toString()"))
                    .asString()
                    .contains("DIVERGED");
            assertThat(browser.driver.switchTo().activeElement().getText()).startsWith("The command that plays");
            assertThat(browser.all("//details[@open]/pre")).hasSize(1);

            browser.open("chains/main");
            browser.awaitText("fields change");
            assertThat(browser.awaitPolls(4))
                    .filteredOn(path -> !path.equals("/api/status"))
                    .hasSizeLessThanOrEqualTo(2);

            browser.open("start");
            browser.fill("label", "half a lab");
            lab.record(Verdict.RECORDED, "early", 1);
            browser.awaitText("early");
            browser.driver.switchTo().activeElement().sendKeys("el");
            assertThat(browser.find("//input[@name='label']").getDomProperty("value"))
                    .isEqualTo("half a label");
            assertThat(browser.find("//input[@value='main']").isSelected()).isTrue();
            assertThat(browser.find("//input[@value='early']").isSelected()).isFalse();
        }
    }

    @Test
    void aPageSaysWhenItIsOutOfDateOrHasNothingToShow() {
        try (TestLab lab = TestLab.start(folder);
                Browser browser = new Browser(lab)) {
            browser.open("runs/99");
            browser.awaitText("no run 99");
            browser.open("chains/nope");
            browser.awaitText("There is no chain named nope");
            browser.open("nope");
            browser.awaitText("There is no such page");

            browser.open("");
            browser.awaitText("//header", "VM 140 idle");
            lab.stopDaemon();
            browser.awaitText("The daemon does not answer. What you see is from");
            assertThat(browser.text("//header")).doesNotContain("idle");
            assertThat(browser.driver.getTitle()).startsWith("No connection");
            browser.screenshot("no-connection");
        }
    }
}
