package sots.replayd.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static sots.replayd.TestLab.MOVE;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import sots.replayd.Browser;
import sots.replayd.LabTest;
import sots.replayd.TestLab;
import sots.replayd.plan.Verdict;

@LabTest
class CoveragePageTest {
    private static final String MARKUP = "List<b>Ship</b>::Sort";
    private static final String HOLD_COVERAGE_BACK = """
            const send = fetch, gate = new Promise((open) => { window.letThrough = open; });
            window.fetch = (url, options) => (url.includes('coverage') ? gate : Promise.resolve()).then(() => send(url, options));
            """;

    @TempDir
    Path folder;

    @Test
    void theChainsPageShowsItsCoverageWithoutWaitingForIt() {
        try (TestLab lab = TestLab.start(folder);
                Browser browser = new Browser(lab)) {
            TestLab.copy(Path.of("src/test/resources/released-home/chains"), lab.home.chains());
            int run = lab.verify(Verdict.MATCH, lab.dll(List.of(MOVE, MARKUP)), "hook." + MOVE + "=replace")
                    .id();

            browser.driver.executeScript(HOLD_COVERAGE_BACK);
            browser.open("chains/main");
            browser.awaitText("Reading the chain’s saves");
            browser.awaitText("4 turns, from turn 1");
            browser.awaitText("MATCH");
            browser.driver.executeScript("letThrough()");
            browser.awaitText("at most at launch (1) Combat::Resolve");

            browser.find("//option[@value='" + run + "']").click();
            browser.awaitText("Left in trace, so their new code did not run (2)");
            assertThat(browser.text())
                    .contains(MARKUP, "Not in the chain’s DLL")
                    .doesNotContain("/Summary/Turn");
            assertThat(browser.all("//main//b")).isEmpty();
            browser.press("The hooks of each turn");
            browser.awaitText(MOVE + " ×");
            browser.press("/Summary");
            browser.awaitText("/Summary/Turn");
            browser.screenshot("coverage");

            browser.open("chains/old");
            browser.awaitText("one verify of old under its own build");
            assertThat(browser.text()).contains("fields change").doesNotContain("Called in");
        }
    }
}
