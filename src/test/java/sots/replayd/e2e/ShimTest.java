package sots.replayd.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import sots.replayd.LabTest;
import sots.replayd.TestLab;
import sots.replayd.api.RunView;
import sots.replayd.plan.Verdict;
import sots.replayd.shim.Trace;
import sots.replayd.sim.Quirk;
import sots.replayd.sim.SimSettings;

@LabTest
class ShimTest {
    @TempDir
    Path folder;

    private static Map<String, Object> bug(int turn, String key, Object value) {
        return Map.of("hooks", List.of(TestLab.MOVE), "turn", turn, key, value);
    }

    @Test
    void theReportCountsEachHookInEachTurnAndListsThoseNeverCalled() {
        try (TestLab lab = TestLab.start(folder)) {
            RunView report = lab.verify(
                    Verdict.MATCH,
                    lab.dll(),
                    "\uFEFFHooks = Replace  # all\r\n\r\ntrace.flush=lazy\r\ntrace.path=C:\\SOTS\\ui\\my trace.jsonl\r\nnew.key=1\r\n");
            assertThat(report.turns())
                    .hasSize(4)
                    .allSatisfy(
                            turn -> assertThat(turn.hooks()).containsEntry(TestLab.MOVE, new Trace.Counts(1, 0, 0)));
            assertThat(report.shim().buildId()).isEqualTo("b17");
            assertThat(report.notes())
                    .anyMatch(note -> note.endsWith("called in no turn: Combat::Resolve"))
                    .anyMatch(note -> note.contains("trace.flush=always"));
            assertThat(lab.cli("trace", lab.home.runs().resolve(report.id() + "/attempts/0003-turn-4/trace.jsonl"))
                            .out())
                    .contains("build b17", "hook Fleet::Move: 1 calls");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            hook.Combat::Resolve=replace                      | no hook that was to be replaced or compared ever ran
            hook.Combat::Resolve=compare;hook.Shim::SelfTest::Fill=compare | no hook that was to be replaced or compared ever ran
            hooks=replace;trace.path=C:\\Nowhere\\t.jsonl     | the shim wrote no trace
            hooks=off;hook.Fleet::Move=replace                | the shim wrote no trace
            hook.Fleet::Mvoe=replace                          | "hook.Fleet::Mvoe=replace", but this DLL has no such hook
            """)
    void aRunThatTestedNothingIsNeverAMatch(String cfg, String reason) {
        try (TestLab lab = TestLab.start(folder)) {
            assertThat(lab.verify(Verdict.INCOMPLETE, lab.dll(), cfg.replace(';', '\n'), "--turns", "2..3")
                            .reason())
                    .contains(reason);
        }
    }

    @Test
    void aSettingThatTheShimRejectsEndsTheRunAndIsQuoted() {
        try (TestLab lab = TestLab.start(folder)) {
            Path dll = lab.file("old.dll", "{\"build\": \"old\", \"rejects\": [\"fpu.force\"]}");
            assertThat(lab.verify(Verdict.INCOMPLETE, dll, "fpu.force=0x007f", "--no-new-code")
                            .reason())
                    .contains("config: fpu.force=0x007f rejected (not in this build)");
        }
    }

    @Test
    void aRequiredHookMustRun() {
        try (TestLab lab = TestLab.start(folder)) {
            lab.verify(Verdict.MATCH, lab.dll(), "hooks=replace", "--turns", "2..2", "--require-hook", TestLab.MOVE);
            assertThat(lab.verify(
                                    Verdict.INCOMPLETE,
                                    lab.dll(),
                                    "hooks=replace",
                                    "--turns",
                                    "2..2",
                                    "--require-hook",
                                    "Combat::Resolve")
                            .reason())
                    .endsWith("a required hook never ran: Combat::Resolve");
        }
    }

    @Test
    void aCompareBuildFailsOnItsRecordsThoughItsRootsMatch() {
        try (TestLab lab = TestLab.start(folder)) {
            RunView report = lab.verify(Verdict.DIVERGED, lab.dll(TestLab.bug(4, TestLab.MOVE)), "hooks=compare");
            assertThat(report.reason()).isEqualTo("turn 4: the root matches, but hook Fleet::Move logged diverged");
            assertThat(report.divergence().hookRecords().getFirst().record()).contains("\"diff\"");
            lab.cli("bisect", report.id()).assertRefused("names its hook already");

            assertThat(lab.verify(Verdict.DIVERGED, lab.dll(bug(3, "err", "threw")), "hooks=replace")
                            .reason())
                    .endsWith("Fleet::Move logged err");
        }
    }

    @Test
    void theStockDllAndHooksOffRecordAndMatchWithNoTrace() {
        try (TestLab lab = TestLab.start(folder)) {
            lab.record(Verdict.RECORDED, "stock", 1, "--shim", lab.file("bink.dll", "MZ stock"));
            assertThat(lab.chain("stock").origin().buildId()).isNull();
            lab.run(Verdict.MATCH, "verify", "stock");
            lab.verify(Verdict.MATCH, lab.dll(), "hooks=off", "--no-new-code", "--turns", "2..2");
        }
    }

    @Test
    void aTraceThatIsLockedWhileTheGameRunsIsStillReadForEachTurn() {
        try (TestLab lab = TestLab.start(folder, SimSettings.defaults().withQuirks(Set.of(Quirk.TRACE_LOCKED)))) {
            RunView report = lab.verify(Verdict.DIVERGED, lab.dll(TestLab.bug(3, TestLab.MOVE)), "hooks=compare");
            assertThat(report.divergence().turn()).isEqualTo(3);
            assertThat(report.turns().getFirst().hooks()).containsEntry(TestLab.MOVE, new Trace.Counts(1, 0, 0));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"crash", "hang"})
    void aBuildThatDiesOrHangsIsCrashed(String how) {
        try (TestLab lab = TestLab.start(folder)) {
            Map<String, String> before = lab.guestFiles();
            RunView report = lab.verify(Verdict.CRASHED, lab.dll(bug(3, how, true)), "hooks=replace");
            assertThat(report.divergence().turn()).isEqualTo(3);
            assertThat(report.reason()).contains(how.equals("hang") ? "hung" : "died");
            assertThat(lab.guestFiles()).isEqualTo(before);
        }
    }

    @Test
    void aBuildThatNeverStartsIsCrashedWithNoHookToBlame() {
        try (TestLab lab = TestLab.start(folder)) {
            RunView report = lab.verify(
                    Verdict.CRASHED,
                    lab.file("bad.dll", "{\"build\": \"x\", \"hooks\": [\"A\"], \"failsToStart\": true}"),
                    "hooks=replace");
            assertThat(lab.run(Verdict.CRASHED, "bisect", report.id()).culpritHooks())
                    .isEmpty();
        }
    }

    @Test
    void whatCannotBeComparedIsRefused() throws IOException {
        try (TestLab lab = TestLab.start(folder)) {
            lab.cli("verify", "main", "--shim-cfg", lab.file("a.cfg", "# mine\nhooks=replce"))
                    .assertRefused("a.cfg:2", "off, trace, compare or replace");
            lab.cli("verify", "main", "--shim-cfg", lab.file("b.cfg", "fpu.force=0x12345"))
                    .assertRefused("b.cfg:1", "16-bit control word");
            lab.cli("verify", "main", "--shim", lab.file("empty.dll", "")).assertRefused("the DLL is empty");

            Files.writeString(lab.game("Sword of the Stars.exe"), "MZ patched");
            assertThat(lab.run(Verdict.REFUSED, "verify", "main").reason()).contains("another Sword of the Stars.exe");
            lab.run(Verdict.REFUSED, "record", "main", "--extend", "--turns", 1);
            assertThat(lab.vm().launches()).isZero();
        }
    }

    @Test
    void theLabsOwnToolIsRunOnEachTraceAndItsReportKept() {
        try (TestLab lab = TestLab.prepared(folder, SimSettings.defaults())) {
            Path tool = lab.file(
                    "tracecmp.sh", "grep -c Fleet::Move \"$1\"; echo '{}' > \"$4\"; ! grep -q 'diverged.:true' \"$1\"");
            lab.configure(yaml -> yaml + "\ntracecmp: { python: sh, script: '" + tool + "' }\n")
                    .serve();
            RunView report = lab.verify(Verdict.DIVERGED, lab.dll(TestLab.bug(3, TestLab.MOVE)), "hooks=compare");
            assertThat(report.divergence().turn()).isEqualTo(3);
            assertThat(lab.home.runs().resolve(report.id() + "/divergence/tracecmp.txt"))
                    .as("the meta line and one record")
                    .hasContent("2");
            assertThat(lab.home.runs().resolve(report.id() + "/divergence/tracecmp.json"))
                    .exists();
        }
    }
}
