package sots.replayd.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import sots.replayd.Cli;
import sots.replayd.LabTest;
import sots.replayd.Samples;
import sots.replayd.TestLab;
import sots.replayd.api.RunView;
import sots.replayd.plan.Verdict;
import sots.replayd.sim.SimSettings;

/** What a MATCH has to have tested, and where the blame for a failure goes. */
@LabTest
class GreenVerdictTest {
    @TempDir
    Path folder;

    private static Map<String, Object> bug(int turn, String key, Object value) {
        return Map.of("hooks", List.of(TestLab.MOVE), "turn", turn, key, value);
    }

    @Test
    void aVerifyThatWouldRunNoNewCodeIsRefusedBeforeTheVmIsTouched() {
        try (TestLab lab = TestLab.start(folder)) {
            Path bad = lab.dll(TestLab.bug(3, TestLab.MOVE));
            Function<String, Cli> with =
                    cfg -> lab.cli("verify", "main", "--shim", bad, "--shim-cfg", lab.file("a.cfg", cfg));
            lab.cli("verify", "main", "--shim", bad)
                    .assertRefused("the chain's shim.cfg (hooks=trace)", "--no-new-code");
            lab.cli("verify", "main", "--shim", lab.file("notes.txt", "text"))
                    .assertRefused("none of this build's new code");
            with.apply("").assertRefused("replaces and compares no hook");
            with.apply("hook.Shim::SelfTest::Fill=replace").assertRefused("replaces and compares no hook");
            with.apply("hook=replace").assertRefused("a.cfg:1", "did you mean hooks?");
            with.apply("hooks.Fleet::Move=replace").assertRefused("did you mean hook.Fleet::Move?");
            lab.cli("verify", "main", "--require-hook", TestLab.MOVE)
                    .assertRefused("runs no new code", "add hook.Fleet::Move=replace");
            lab.cli("verify", "main", "--shim-cfg", lab.file("b.cfg", "hooks=replace"), "--no-new-code")
                    .assertRefused("runs new code");
            lab.cli("sweep", Samples.path("turn2.sav"), "--set", "fpu.forse=off,0x007f")
                    .assertRefused("did you mean fpu.force?");
            assertThat(lab.vm().launches()).isZero();
        }
    }

    @Test
    void theVerdictLineSaysWhatWasTested() {
        try (TestLab lab = TestLab.start(folder)) {
            Path junit = folder.resolve("junit.xml");
            String tested =
                    "1 of 4 turns (only 4..4); 1 of 2 replaced and 1 of 1 compared hooks ran; 1 loaded, 0 played on";
            assertThat(lab.verify(
                                    Verdict.MATCH,
                                    lab.dll(),
                                    "hooks=replace\nhook.Fleet::Move=compare",
                                    "--turns",
                                    "4..4",
                                    "--junit",
                                    junit)
                            .reason())
                    .isEqualTo(tested);
            assertThat(lab.cli("status").out()).contains(tested).doesNotContain("1 of 1 turns");
            assertThat(junit).content().contains(tested);
            assertThat(lab.run(Verdict.MATCH, "verify", "main", "--shim", lab.dll(), "--no-new-code", "--turns", "2..2")
                            .reason())
                    .contains("; no new code ran;");
            assertThat(lab.run(
                                    Verdict.INCOMPLETE,
                                    "verify",
                                    "main",
                                    "--shim",
                                    lab.file("notes.txt", "text"),
                                    "--no-new-code")
                            .reason())
                    .contains("wrote no trace at turn 2");
        }
    }

    @Test
    void aHookThatIsNamedMustRunSomewhereInAWholeChain() {
        try (TestLab lab = TestLab.start(folder)) {
            String cfg = "hook.Fleet::Move=replace\nhook.Combat::Resolve=compare";
            assertThat(lab.verify(Verdict.INCOMPLETE, lab.dll(), cfg).reason())
                    .endsWith("--allow-idle Combat::Resolve");
            assertThat(lab.verify(Verdict.MATCH, lab.dll(), cfg, "--allow-idle", "Combat::Resolve")
                            .reason())
                    .isEqualTo(
                            "4 of 4 turns (2..5); 1 of 1 replaced and 0 of 1 compared hooks ran; 1 loaded, 3 played on");
            lab.verify(Verdict.MATCH, lab.dll(), cfg, "--turns", "2..2");
        }
    }

    @Test
    void aSweepNeedsTheShimAndMindsItsHooks() {
        try (TestLab lab = TestLab.start(folder)) {
            Path save = Samples.path("turn2.sav");
            assertThat(lab.run(
                                    Verdict.INCOMPLETE,
                                    "sweep",
                                    save,
                                    "--shim",
                                    lab.file("stock.dll", "MZ"),
                                    "--set",
                                    "ai.seed=1,2")
                            .reason())
                    .contains("wrote no trace");
            assertThat(lab.run(Verdict.INCOMPLETE, "sweep", save, "--set", "hooks=off", "--set", "ai.seed=1,2")
                            .notes())
                    .anyMatch(note -> note.startsWith("ai.seed is not a documented key"));
            assertThat(lab.run(
                                    Verdict.DIVERGED,
                                    "sweep",
                                    save,
                                    "--shim",
                                    lab.dll(TestLab.bug(3, TestLab.MOVE)),
                                    "--set",
                                    "hooks=trace,compare")
                            .reason())
                    .isEqualTo("under hooks=compare, hook Fleet::Move logged diverged");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            false | test "$3" = --hook -a "$4" != Fleet::Move -a 1 && exit 0; exit 1 | DIVERGED | hook Fleet::Move logged diverged
            false | exit 2                                               | INCOMPLETE | tracecmp.py failed, with exit 2 at turn 2
            false | echo "Traceback (most recent call last):" >&2; exit 1 | INCOMPLETE | tracecmp.py failed, with exit 1
            true  | exit 0                                               | MATCH      | 2 of 3 compared hooks ran
            """)
    void theLabsToolDecidesWhetherAHookDiverged(boolean shimSaysSo, String script, Verdict verdict, String reason) {
        try (TestLab lab = TestLab.prepared(folder, SimSettings.defaults())) {
            lab.configure(yaml -> yaml + "\ntracecmp: { python: sh, script: '" + lab.file("tool.sh", script) + "' }\n")
                    .serve();
            Path dll = shimSaysSo ? lab.dll(TestLab.bug(2, TestLab.MOVE)) : lab.dll();
            RunView report = lab.verify(verdict, dll, "hooks=compare", "--turns", "2..2");
            assertThat(report.reason()).contains(reason);
            assertThat(report.notes().toString().contains("the tool decides")).isEqualTo(shimSaysSo);
        }
    }

    @Test
    void aFaultThatComesOnlyWhilePlayingOnIsNoMatch() {
        try (TestLab lab = TestLab.start(folder)) {
            Path dll = lab.dll(
                    Map.of("hooks", List.of(TestLab.MOVE), "turn", 3, "err", "stale cache", "onlyPlayedOn", true));
            RunView report = lab.verify(Verdict.DIVERGED, dll, "hooks=replace");
            assertThat(report.reason())
                    .startsWith("turn 3: hook Fleet::Move logged err twice when played on from turn 1");
            assertThat(report.divergence().hookRecords().getFirst().record()).contains("stale cache");
        }
    }

    @Test
    void aRecordingRefusesReplacedHooksThatNobodyPassed() throws IOException {
        try (TestLab lab = TestLab.start(folder)) {
            Files.writeString(lab.game("shim.cfg"), "hook.Fleet::Move=replace\r\n");
            assertThat(lab.record(Verdict.REFUSED, "new", 1).reason())
                    .contains("(hooks=trace, 1 replaced) replaces hooks", "--shim-cfg");
            assertThat(lab.vm().launches()).isZero();
            lab.record(Verdict.RECORDED, "new", 1, "--shim-cfg", lab.game("shim.cfg"));
            assertThat(lab.cli("chains").out()).containsPattern("new .* hooks=trace, 1 replaced");
        }
    }

    @Test
    void keysThatACfgLacksComeFromTheChainAndOneThatDiffersIsNamedFirst() {
        try (TestLab lab = TestLab.start(folder)) {
            lab.record(
                    Verdict.RECORDED,
                    "single",
                    2,
                    "--shim-cfg",
                    lab.file("a.cfg", "fpu.force=0x007f\nai.seed=7\ntrace.inline_max=9"));
            Function<String, Object[]> under =
                    cfg -> new Object[] {"verify", "single", "--shim-cfg", lab.file("b.cfg", cfg)};
            RunView inherited = lab.run(Verdict.MATCH, under.apply("hooks=replace"));
            assertThat(inherited.notes().getFirst()).endsWith("taken from the chain: {ai.seed=7, fpu.force=0x007f}");

            String differs = "fpu.force is off here, and was 0x007f for the chain";
            RunView other = lab.run(Verdict.DIVERGED, under.apply("hooks=replace\nfpu.force=off"));
            assertThat(other.reason()).startsWith(differs);
            assertThat(other.notes().getFirst()).isEqualTo(differs);
            assertThat(lab.run(Verdict.DIVERGED, "bisect", other.id()).reason())
                    .startsWith(differs)
                    .contains("in that setting");
        }
    }

    @Test
    void aHookThatCrashesInCompareModeIsFound() {
        try (TestLab lab = TestLab.start(folder)) {
            RunView crashed = lab.verify(Verdict.CRASHED, lab.dll(bug(2, "crash", true)), "hooks=compare");
            RunView bisect = lab.run(Verdict.CRASHED, "bisect", crashed.id());
            assertThat(bisect.culpritHooks()).containsExactly(TestLab.MOVE);
            assertThat(bisect.reason())
                    .isEqualTo(
                            "turn 2: it fails with Fleet::Move compared, and matches with that hook put back to trace");
            assertThat(lab.home.runs().resolve(bisect.id() + "/divergence/shim.cfg"))
                    .as("the probe's, which is the one that failed")
                    .content()
                    .contains("hooks=trace", "hook.Fleet::Move=compare");
        }
    }
}
