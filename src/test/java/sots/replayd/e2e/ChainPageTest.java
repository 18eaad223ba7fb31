package sots.replayd.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static sots.replayd.TestLab.MOVE;
import static sots.replayd.TestLab.bug;

import java.nio.file.Path;
import java.time.format.DateTimeFormatter;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import sots.replayd.Browser;
import sots.replayd.LabTest;
import sots.replayd.TestLab;
import sots.replayd.api.RunView;
import sots.replayd.plan.Verdict;

@LabTest
class ChainPageTest {

    @TempDir
    Path folder;

    private static String row(int run) {
        return "//tr[td/a[.='run " + run + "']]";
    }

    @Test
    void theGridTellsOneDllUnderThreeCfgsApart() {
        try (TestLab lab = TestLab.start(folder);
                Browser browser = new Browser(lab)) {
            Path dll = lab.dll(bug(4, MOVE));
            RunView first = lab.verify(Verdict.DIVERGED, dll, "hooks=replace", "--label", "a1b2c3");
            lab.verify(Verdict.MATCH, dll, "hooks=replace\nhook." + MOVE + "=trace", "--label", "a1b2c3");
            lab.verify(Verdict.MATCH, dll, "hooks=trace", "--no-new-code");
            browser.open("chains/main");

            String name = first.shim().dll().hex().substring(0, 8) + " b17";
            String date = DateTimeFormatter.ofPattern("d, HH:mm")
                    .format(first.created().atZone(Browser.ZONE));
            assertThat(browser.text(row(1))).contains(date, "a1b2c3 " + name + " hooks=replace", "DIVERGED");
            assertThat(browser.text(row(2))).contains(name, "the DLL of run 1, but hook.Fleet::Move=trace");
            assertThat(browser.text(row(3)))
                    .contains(name, "the DLL of run 2, but hooks=trace, no hook.Fleet::Move", "MATCH · no new code");
            assertThat(browser.find(row(1) + "//*[@role='img']").getAccessibleName())
                    .isEqualTo("turns 2..3: matched; turn 4: failed; turn 5: not counted");
            browser.press("The root of each turn");
            browser.awaitText(lab.roots("main").getLast());
            browser.screenshot("chain");
        }
    }

    @Test
    void theGridSaysThatThereAreOlderRunsAndShowsThem() {
        try (TestLab lab = TestLab.start(folder);
                Browser browser = new Browser(lab)) {
            lab.cli("hold");
            for (int i = 0; i < 52; i++) {
                lab.post("/api/chains/main/verify");
            }
            browser.open("chains/main");
            browser.awaitText("These are the newest 50");
            assertThat(browser.all(row(2))).isEmpty();

            browser.find(Browser.control("Show older runs")).click();
            browser.find(row(1));
            assertThat(browser.text()).doesNotContain("Show older runs");
        }
    }

    @Test
    void aChainIsRenamedWithItsRunsAndRemovedOnlyWhenNoRunNeedsIt() {
        try (TestLab lab = TestLab.start(folder);
                Browser browser = new Browser(lab)) {
            lab.cli("hold");
            int run = lab.detach("verify", "main");
            browser.open("chains/main");
            browser.press("Remove…");
            browser.press("Remove the chain");
            browser.awaitText("//dialog//*[@role='alert']", "run " + run);
            browser.press("Keep it");

            lab.cli("cancel", run);
            browser.press("Rename…");
            browser.fill("to", "trunk");
            browser.press("Rename the chain");
            browser.awaitText("Chain trunk");
            browser.find(row(run));

            browser.press("Remove…");
            browser.press("Remove the chain");
            browser.awaitText("No chains yet");
            browser.open("runs/" + run);
            browser.awaitText("verify main (removed)");
            assertThat(browser.all("//h1/a | " + Browser.control("Resume"))).isEmpty();
        }
    }

    @Test
    void aChainIsExportedAndImportedUnderAnotherName() {
        try (TestLab lab = TestLab.start(folder);
                Browser browser = new Browser(lab)) {
            browser.driver.executeCdpCommand(
                    "Browser.setDownloadBehavior", Map.of("behavior", "allow", "downloadPath", folder.toString()));
            browser.open("chains/main");
            browser.press("Export");
            Path zip = folder.resolve("main.zip");
            TestLab.await("the download", () -> zip.toFile().length() > 0);

            browser.press("Chains");
            browser.press("Import…");
            browser.fill("zip", lab.dll());
            browser.fill("name", "copy");
            browser.press("Import the chain");
            browser.awaitText("//dialog//*[@role='alert']", "zip");
            browser.fill("zip", zip);
            browser.press("Import the chain");
            browser.awaitText("Chain copy");
            assertThat(lab.roots("copy")).isEqualTo(lab.roots("main"));

            browser.press("Chains");
            browser.press("What the chains cover together");
            browser.awaitText("The hooks of each turn of copy");
            browser.screenshot("chains");
            browser.find("//input[@value='main']").click();
            TestLab.await("one chain", () -> !browser.text().contains("each turn of main"));
            assertThat(browser.text()).contains("each turn of copy", "With the hooks of");
        }
    }
}
