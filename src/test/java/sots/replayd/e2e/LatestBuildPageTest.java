package sots.replayd.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static sots.replayd.TestLab.MOVE;
import static sots.replayd.TestLab.RESEARCH;
import static sots.replayd.TestLab.bug;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import sots.replayd.Browser;
import sots.replayd.LabTest;
import sots.replayd.TestLab;
import sots.replayd.api.RunView;
import sots.replayd.plan.Verdict;
import sots.replayd.store.Sha;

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

    @Test
    void aFailureIsTakenBackByRulesButNotByAPassWithOtherOptions() {
        try (TestLab lab = TestLab.start(folder);
                Browser browser = new Browser(lab)) {
            Path known = lab.dll(bug(2, MOVE));
            lab.verify(Verdict.DIVERGED, known, "hooks=replace");
            lab.verify(
                    Verdict.ACCEPTED,
                    known,
                    "hooks=replace",
                    "--accept",
                    lab.file("rules.yml", "- { path: /Sim/players/*/Maint, why: known }"));
            browser.awaitText(LATEST, "Green, with accepted differences");

            Map<String, Object> onLoad = new HashMap<>(bug(4, MOVE));
            onLoad.put("onLoad", true);
            Path dll = lab.dll(onLoad);
            lab.verify(Verdict.DIVERGED, dll, "hooks=replace", "--reload", "--turns", "4..4");
            lab.verify(Verdict.MATCH, dll, "hooks=replace");
            browser.awaitText(LATEST + WARNS, "Passed, but has also failed");
            assertThat(browser.text(LATEST)).contains("This same build failed in run 3");
        }
    }

    @Test
    void anEarlierGreenNeverStandsForTheNewestRun() {
        try (TestLab lab = TestLab.start(folder);
                Browser browser = new Browser(lab)) {
            lab.record(Verdict.RECORDED, "early", 1);
            lab.verify(Verdict.MATCH, lab.dll(), "hooks=replace");
            lab.verify(
                    Verdict.INCOMPLETE,
                    lab.dll(),
                    "hooks=replace",
                    "--require-hook",
                    "Combat::Resolve",
                    "--label",
                    "third");
            browser.awaitText(LATEST + WARNS, "No verdict third");

            lab.verify(Verdict.MATCH, lab.dll(), "hook.Shim::SelfTest::Fill=replace", "--no-new-code");
            browser.awaitText(LATEST + WARNS, "No new code tested");

            int last = lab.run(
                            Verdict.DIVERGED,
                            "verify",
                            "early",
                            "--shim",
                            lab.dll(bug(2, MOVE)),
                            "--shim-cfg",
                            lab.file("shim.cfg", "hooks=replace"))
                    .id();
            lab.cli("chains", "remove", "early", "--yes");
            browser.awaitText(LATEST, "early (removed) DIVERGED");

            lab.stopDaemon();
            lab.file("home/runs/" + last + "/request.json", "{");
            lab.file("home/runs/" + last + "/report.json", "{");
            try (Browser again = new Browser(lab.serve())) {
                again.awaitText(LATEST + WARNS, "The files of run " + last + " are damaged");
            }
        }
    }

    @Test
    void aSuiteGivesEachChainTheDllThatItPlayed() {
        try (TestLab lab = TestLab.start(folder);
                Browser browser = new Browser(lab)) {
            RunView early = lab.record(Verdict.RECORDED, "early", 1, "--shim", lab.dll(bug(2, MOVE)));
            Sha ofMain = lab.chain("main").origin().dll();
            RunView suite = lab.run(
                    Verdict.DIVERGED, "verify", "main", "early", "--shim-cfg", lab.file("shim.cfg", "hooks=replace"));

            assertThat(suite.chains())
                    .extracting(chain -> chain.shim().dll())
                    .containsExactly(ofMain, early.shim().dll());
            assertThat(suite.shim())
                    .as("that of the chain that failed")
                    .isEqualTo(suite.chains().getLast().shim());
            assertThat(lab.cli("status", suite.id()).out()).contains("build on main: lab-good", "build on early: b17");
            browser.awaitText(LATEST, "Red each chain’s own DLL");
            browser.screenshot("several-dlls");
            browser.open("chains/early");
            browser.awaitText("//table[contains(@class, 'builds')]", "b17 hooks=replace");
        }
    }
}
