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
import sots.replayd.TestLab;
import sots.replayd.plan.Verdict;

@LabTest
class RunsPageTest {

    @TempDir
    Path folder;

    private static void awaitRuns(Browser browser, String... runs) {
        TestLab.await(
                List.of(runs).toString(),
                () -> List.of(runs)
                        .equals(
                                browser.driver.executeScript(
                                        "return [...document.querySelectorAll('td.which > :first-child a')].map((link) => link.textContent)")));
    }

    @Test
    void runsAreFilteredAndTheAddressKeepsTheFilters() {
        try (TestLab lab = TestLab.start(folder);
                Browser browser = new Browser(lab)) {
            lab.verify(
                    Verdict.DIVERGED,
                    lab.dll(bug(2, MOVE)),
                    "hooks=replace",
                    "--label",
                    "Fleet upkeep",
                    "--as",
                    "grace");
            lab.run(Verdict.MATCH, "verify", "main", "--turns", "2..2", "--label", "more upkeep", "--as", "linus");
            lab.record(Verdict.RECORDED, "early", 1, "--as", "grace");
            browser.press("Runs");
            awaitRuns(browser, "run 3", "run 2", "run 1");
            browser.screenshot("runs");

            browser.fill("label", "UPKEEP");
            awaitRuns(browser, "run 2", "run 1");
            browser.find("//option[.='DIVERGED']").click();
            awaitRuns(browser, "run 1");
            browser.driver.navigate().refresh();
            awaitRuns(browser, "run 1");
            assertThat(browser.find("//select[@name='verdict']").getDomProperty("value"))
                    .isEqualTo("DIVERGED");

            browser.open("runs?owner=grace");
            awaitRuns(browser, "run 3", "run 1");
            browser.find("//option[.='early']").click();
            awaitRuns(browser, "run 3");
            browser.find("//option[.='sweep']").click();
            browser.awaitText("No run passes these filters");
        }
    }
}
