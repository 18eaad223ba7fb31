package sots.replayd.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import sots.replayd.Browser;
import sots.replayd.LabTest;
import sots.replayd.TestLab;
import sots.replayd.api.RunView;
import sots.replayd.chain.ChainFacts;
import sots.replayd.chain.Chains;
import sots.replayd.plan.Verdict;
import sots.replayd.save.SaveReader;

/** Several chains, known differences, and only some turns. */
@LabTest
class SuiteTest {
    @TempDir
    Path folder;

    private static RunView verify(TestLab lab, Verdict verdict, Path dll, String cfg, Object... more) {
        return lab.run(
                verdict,
                Stream.concat(
                                Stream.of("verify", "--shim", dll, "--shim-cfg", lab.file("shim.cfg", cfg)),
                                Stream.of(more))
                        .toArray());
    }

    /** The chain "early" has turns 2 and 3 of "main". */
    private static TestLab withTwoChains(Path folder) {
        TestLab lab = TestLab.start(folder);
        lab.record(Verdict.RECORDED, "early", 2);
        return lab;
    }

    @Test
    void aSuiteTakesOneLaunchAndHasAResultForEachChain() {
        try (TestLab lab = withTwoChains(folder)) {
            int launches = lab.vm().launches();
            RunView suite = verify(lab, Verdict.MATCH, lab.dll(), "hooks=replace", "--all");

            assertThat(lab.vm().launches()).isEqualTo(launches + 1);
            assertThat(suite.chains())
                    .extracting(chain -> chain.chain() + " " + chain.verdict() + " " + chain.turnsDone())
                    .containsExactly("early MATCH 2", "main MATCH 4");
            assertThat(lab.chain("early").reproduced()).isTrue();
            lab.cli("verify", "main", "early", "--turns", "2..2").assertRefused("for one chain");
            lab.cli("verify").assertRefused("--all");
            lab.cli("verify", "main", "nope").assertRefused("no chain named nope");
        }
    }

    @Test
    void aSuiteHasTheWorstVerdictInOneJUnitFileAndCanBeBisected() {
        try (TestLab lab = withTwoChains(folder)) {
            Path junit = folder.resolve("junit.xml");
            RunView suite = verify(
                    lab,
                    Verdict.DIVERGED,
                    lab.dll(TestLab.bug(4, TestLab.MOVE)),
                    "hooks=replace",
                    "main",
                    "early",
                    "--junit",
                    junit);

            assertThat(suite.reason())
                    .startsWith("main: turn 4: " + TestLab.LEAF)
                    .endsWith("(main DIVERGED, early MATCH)");
            assertThat(suite.divergence().turn()).isEqualTo(4);
            assertThat(junit)
                    .content()
                    .contains(
                            "failures=\"3\"",
                            "classname=\"replayd.early\" name=\"turn 3\"></",
                            "classname=\"replayd.main\" name=\"turn 4\"><failure");
            assertThat(lab.chain("main").reproduced()).isFalse();
            assertThat(lab.run(Verdict.DIVERGED, "bisect", suite.id()).culpritHooks())
                    .containsExactly(TestLab.MOVE);
        }
    }

    @Test
    void aSuiteInWhichAHookNeverRanHasNoMatch() {
        try (TestLab lab = withTwoChains(folder)) {
            RunView suite = verify(lab, Verdict.INCOMPLETE, lab.dll(), "hook.Combat::Resolve=replace", "--all");

            assertThat(suite.chains()).extracting(RunView::verdict).containsOnly(Verdict.INCOMPLETE);
            assertThat(lab.chain("early").reproduced()).isFalse();
        }
    }

    @Test
    void keepGoingListsEveryTurnAndItsRulesThenAcceptThem() {
        try (TestLab lab = TestLab.start(folder)) {
            Path dll = lab.dll(TestLab.bug(3, TestLab.MOVE), TestLab.bug(5, TestLab.MOVE));
            RunView report = lab.verify(Verdict.DIVERGED, dll, "hooks=replace", "--keep-going");

            assertThat(report.reason())
                    .isEqualTo("turn 3: " + TestLab.LEAF + ": 0 -> 1 (input 0: should not have moved); the suspect is "
                            + TestLab.MOVE);
            assertThat(report.divergences())
                    .extracting(found -> found.turn() + " " + found.confirmed())
                    .containsExactly("3 true", "5 false");
            assertThat(lab.cli("status", report.id()).out())
                    .contains("/Sim/players/*/Maint differs in 2 turns, first at 3");

            String printed = lab.cli("status", report.id(), "--print-rules").out();
            lab.cli("verify", "main", "--accept", lab.file("rules.yml", printed))
                    .assertRefused("rules.yml:1", "why");
            Path rules = lab.file("rules.yml", printed.replaceAll("why: *\\S\\S", "why: known"));
            RunView accepted = lab.verify(Verdict.ACCEPTED, dll, "hooks=replace", "--accept", rules);

            assertThat(accepted.reason()).contains("2 of them with accepted differences");
            assertThat(accepted.accepted().rules())
                    .extracting(rule -> (long) rule.hits())
                    .containsExactly(1L, 1L);
            assertThat(lab.chain("main").reproduced()).isFalse();
        }
    }

    @Test
    void onlyTheAffectedTurnsArePlayedUnlessTheChainCannotSayWhichTheyAre() {
        try (TestLab lab = TestLab.start(folder)) {
            // As if the game moved no fleet in turns 2 and 5.
            Map<String, Long> without = Map.of(TestLab.RESEARCH, 1L);
            new Chains(lab.home.chains(), SaveReader.standard())
                    .named("main")
                    .learn(new ChainFacts(Map.of(), Map.of(2, without, 5, without), Set.of(), Set.of()));
            Path dll = lab.dll(List.of(TestLab.MOVE, "New::Hook"));

            RunView some = lab.verify(Verdict.MATCH, dll, "hook.Fleet::Move=replace", "--affected");
            assertThat(some.turns()).extracting(RunView.Turn::turn).containsExactly(3, 4);
            assertThat(some.reason()).startsWith("2 of 4 turns (only those of 2..5 that call a hook under test)");
            assertThat(lab.chain("main").reproducedThrough()).isZero();

            assertThat(lab.verify(Verdict.MATCH, dll, "hooks=replace", "--affected")
                            .turnsDone())
                    .isEqualTo(4);
            lab.cli(
                            "verify",
                            "main",
                            "--affected",
                            "--shim",
                            dll,
                            "--shim-cfg",
                            lab.file("shim.cfg", "hook.Combat::Resolve=replace"))
                    .assertRefused("nothing would be tested");
        }
    }

    @Test
    void theDashboardStartsASuiteAndShowsItsChainsLaterTurnsAndRules() {
        try (TestLab lab = withTwoChains(folder);
                Browser browser = new Browser(lab)) {
            Path dll =
                    lab.dll(TestLab.bug(3, TestLab.MOVE), TestLab.bug(4, TestLab.MOVE), TestLab.bug(5, TestLab.MOVE));
            browser.open("start");
            browser.tick("all");
            browser.fill("shim", dll);
            browser.fill("cfg", lab.file("shim.cfg", "hooks=replace"));
            browser.fill(
                    "accept", lab.file("rules.yml", "- { path: /Sim/players/*/Maint, turns: 3, why: <b>known</b> }"));
            browser.tick("keepGoing");
            browser.submit();
            browser.awaitText("Later turns, each played only once");

            assertThat(browser.text())
                    .contains(
                            "early ACCEPTED",
                            "main DIVERGED",
                            "Maint: 0 → 1 (input 0)",
                            "/Sim/players/*/Maint 2 4",
                            "<b>known</b> 1");
            browser.screenshot("suite");
            browser.press("main");
            assertThat(browser.find("//td/*[@role='img']").getAccessibleName())
                    .isEqualTo("turn 2: matched; turn 3: differs as the rules accept; turn 4: failed;"
                            + " turn 5: differs, not confirmed");
        }
    }
}
