package sots.replayd.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static sots.replayd.TestLab.MOVE;
import static sots.replayd.TestLab.RESEARCH;
import static sots.replayd.TestLab.bug;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import sots.replayd.Browser;
import sots.replayd.LabTest;
import sots.replayd.TestLab;
import sots.replayd.plan.Verdict;

/** What a hurried user believes of the overview. */
@LabTest
class LatestBuildPageTest {
    private static final String LATEST = "//*[@id='latest']";
    private static final String WARNS = "[contains(@class, 'warn')]";

    @TempDir
    Path folder;

    @Test
    void aBuildIsGreenOnlyIfItsNewCodePlayedEveryTurn() {
        try (TestLab lab = TestLab.start(folder);
                Browser browser = new Browser(lab)) {
            browser.awaitText(LATEST, "None verified yet");

            lab.run(Verdict.MATCH, "verify", "main");
            browser.awaitText(LATEST + WARNS, "No new code tested");

            lab.verify(Verdict.MATCH, lab.dll(), "hooks=replace", "--turns", "2..2");
            browser.awaitText(LATEST + WARNS, "Only partly tested");
            browser.awaitText("//*[@id='finished']", "MATCH · only 1 of 4 turns");
            assertThat(browser.all("//main//*[contains(@class, 'good')]")).isEmpty();

            lab.verify(Verdict.MATCH, lab.dll(), "hooks=replace", "--label", "a1b2c3");
            browser.awaitText(LATEST + "[contains(@class, 'good')]", "Green a1b2c3");

            lab.record(Verdict.RECORDED, "early", 1);
            browser.awaitText(LATEST, "Green on 1 of 2 chains");
            assertThat(browser.text(LATEST)).contains("early not verified with this build");
            browser.screenshot("green");

            lab.run(Verdict.RECORDED, "record", "main", "--extend", "--turns", 1);
            browser.awaitText(LATEST + WARNS, "only 4 of 5 turns");
        }
    }

    @Test
    void aFailureIsNotHiddenByALaterPassOfOtherTurnsOrAnotherCfg() {
        try (TestLab lab = TestLab.start(folder);
                Browser browser = new Browser(lab)) {
            Path dll = lab.dll(bug(4, MOVE));
            lab.verify(Verdict.DIVERGED, dll, "hooks=replace");
            lab.verify(Verdict.MATCH, dll, "hooks=replace", "--turns", "2..2", "--label", "second");
            browser.awaitText(LATEST, "Red second");
            assertThat(browser.text(LATEST)).contains("DIVERGED run 1");
            browser.screenshot("red");

            lab.verify(Verdict.MATCH, dll, "hook." + RESEARCH + "=replace");
            browser.awaitText(LATEST + WARNS, "Passes only with this shim.cfg");
            assertThat(browser.text(LATEST)).contains("This DLL failed under another shim.cfg, in run 1");

            lab.verify(Verdict.INCOMPLETE, dll, "hook.Combat::Resolve=replace");
            browser.awaitText(LATEST + WARNS, "No verdict");
        }
    }
}
