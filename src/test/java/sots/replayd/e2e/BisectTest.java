package sots.replayd.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import sots.replayd.LabTest;
import sots.replayd.Samples;
import sots.replayd.TestLab;
import sots.replayd.api.LeafView;
import sots.replayd.api.RunView;
import sots.replayd.plan.Verdict;
import sots.replayd.shim.Suspect;
import sots.replayd.sim.SimSettings;

@LabTest
class BisectTest {
    private static final List<String> HOOKS =
            IntStream.range(10, 74).mapToObj(i -> "Hook::" + i).toList();

    @TempDir
    Path folder;

    private RunView bisect(TestLab lab, Verdict verdict, List<String> hooks, Object bug) {
        return lab.run(
                verdict,
                "bisect",
                lab.verify(verdict, lab.dll(hooks, bug), "hooks=replace", "--turns", "3..3")
                        .id());
    }

    @Test
    void oneCulpritAmongSixtyFourTakesThreeProbesAndShowsItsCall() {
        try (TestLab lab = TestLab.start(folder)) {
            RunView report = bisect(lab, Verdict.DIVERGED, HOOKS, TestLab.bug(3, "Hook::52"));

            assertThat(lab.report(1).notes())
                    .anyMatch(note -> note.endsWith("only a bisect can make a suspect of them"));
            assertThat(report.culpritHooks()).containsExactly("Hook::52");
            assertThat(report.probes()).isEqualTo(3);
            assertThat(report.notes()).anyMatch(note -> note.contains("64 of 65 replaced hooks"));
            assertThat(lab.cli("status", report.id()).out())
                    .contains("  side.Maint: 0 -> 1", "culprit: Hook::52 moves 1 leaf");
            lab.cli("bisect", report.id()).assertRefused("takes a verify");
        }
    }

    @Test
    void anUndeclaredWriteHasNoSuspectAndIsFoundByHalving() {
        try (TestLab lab = TestLab.start(folder)) {
            RunView report = bisect(
                    lab,
                    Verdict.DIVERGED,
                    Stream.concat(HOOKS.stream().skip(1), Stream.of(TestLab.MOVE))
                            .toList(),
                    Map.of(
                            "hooks",
                            List.of(TestLab.MOVE),
                            "turn",
                            3,
                            "path",
                            TestLab.LEAF,
                            "add",
                            1,
                            "undeclared",
                            true));

            assertThat(lab.report(1).divergence().suspectHooks()).isEmpty();
            assertThat(report.culpritHooks()).containsExactly(TestLab.MOVE);
            assertThat(report.probes()).isLessThanOrEqualTo(11);
            assertThat(report.reason()).contains("look outside the declared regions");
        }
    }

    @Test
    void aVerifyGoesStraightOnToBothOfTwoIndependentBugs() {
        try (TestLab lab = TestLab.start(folder)) {
            String savings = TestLab.LEAF.replace("Maint", "Sav");
            Path dll = lab.dll(
                    List.of(TestLab.MOVE, "Hook::11", "Hook::12"),
                    TestLab.bug(3, TestLab.MOVE),
                    Map.of("hooks", List.of("Hook::12"), "turn", 3, "path", savings, "add", 5));
            RunView report = lab.verify(Verdict.DIVERGED, dll, "hooks=replace", "--bisect");

            assertThat(report.culpritHooks()).containsExactly("Hook::12", TestLab.MOVE);
            assertThat(report.culprits())
                    .extracting(culprit ->
                            culprit.differences().stream().map(LeafView::path).toList())
                    .containsExactly(List.of(savings), List.of(TestLab.LEAF));
            assertThat(report.divergence().suspectHooks())
                    .extracting(Suspect::hook)
                    .contains(TestLab.MOVE);
            assertThat(report.reason()).endsWith("matches with those hooks put back to trace");
        }
    }

    @Test
    void twoHooksThatFailOnlyTogetherAreFoundOnSeveralVms() {
        try (TestLab lab = TestLab.start(folder, SimSettings.defaults().withVms(2))) {
            RunView report = bisect(lab, Verdict.DIVERGED, HOOKS.subList(0, 9), TestLab.bug(3, "Hook::11", "Hook::17"));
            assertThat(report.culpritHooks()).containsExactly("Hook::11", "Hook::17");
            assertThat(report.turns()).extracting(RunView.Turn::vm).contains(140, 141);
        }
    }

    @Test
    void aFaultOutsideTheHooksIsSaidToBe() {
        try (TestLab lab = TestLab.start(folder)) {
            RunView report = bisect(lab, Verdict.DIVERGED, HOOKS, TestLab.bug(3));
            assertThat(report.culpritHooks()).isEmpty();
            assertThat(report.reason()).contains("fails with no hook replaced");
        }
    }

    @Test
    void aHookThatCrashesIsFoundThoughItLeftNoRecord() {
        try (TestLab lab = TestLab.start(folder)) {
            RunView report = bisect(
                    lab,
                    Verdict.CRASHED,
                    HOOKS.subList(0, 3),
                    Map.of("hooks", List.of("Hook::11"), "turn", 3, "crash", true));
            assertThat(report.culpritHooks()).containsExactly("Hook::11");
        }
    }

    @Test
    void aSweepOfTheControlWordFindsTheTwoThatMatter() {
        try (TestLab lab = TestLab.start(folder)) {
            RunView report = lab.run(
                    Verdict.DIVERGED,
                    "sweep",
                    Samples.path("turn2.sav"),
                    "--set",
                    "fpu.force=off,0x027f,0x127f,0x137f,0x007f,0x1a7f");
            assertThat(report.sweep()).extracting(row -> row.moved().size()).containsExactly(0, 0, 0, 0, 2, 2);
            assertThat(report.sweep().get(4).moved())
                    .extracting(leaf -> leaf.path().replaceAll(".*/", ""))
                    .containsExactly("Checksum", "PopC");
            assertThat(lab.cli("status", report.id()).out()).contains("baseline", "[1 ulp]", "0x007f x4");
        }
    }

    @Test
    void aSweepWhoseSettingCannotBeSeenToHoldIsIncomplete() {
        try (TestLab lab = TestLab.start(folder)) {
            Path save = Samples.path("turn2.sav");
            lab.run(Verdict.IDENTICAL, "sweep", save, "--set", "hooks=trace,replace");
            assertThat(lab.run(Verdict.INCOMPLETE, "sweep", save, "--set", "fpu.force=off,0x137f", "--set", "hooks=off")
                            .reason())
                    .contains("fpu_cw does not show");
            lab.cli("sweep", save, "--set", "fpu.force=off,fast").assertRefused("16-bit control word");
            lab.cli("sweep", save, "--set", "fpu.force=off").assertRefused("at least two");
        }
    }
}
