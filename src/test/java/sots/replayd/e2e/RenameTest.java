package sots.replayd.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import sots.replayd.LabTest;
import sots.replayd.TestLab;
import sots.replayd.api.RunView;
import sots.replayd.plan.Verdict;
import sots.replayd.store.AtomicFiles;

/** Renaming and removing chains. */
@LabTest
class RenameTest {
    @TempDir
    Path folder;

    private static List<Integer> runsOf(TestLab lab, String chain) {
        return lab.get("/api/runs?chain=" + chain)
                .valueStream()
                .map(run -> run.path("id").asInt())
                .toList();
    }

    @Test
    void oldRunsStayWithTheirChainWhenAnotherTakesItsName() {
        try (TestLab lab = TestLab.start(folder)) {
            int bad = lab.verify(Verdict.DIVERGED, lab.dll(TestLab.bug(3, TestLab.MOVE)), "hooks=replace")
                    .id();
            lab.cli("hold");
            int stopped = lab.detach("verify", "main");
            assertThat(lab.cli("chains", "rename", "main", "old").err())
                    .contains("run " + stopped + " needs the chain main");
            lab.cli("cancel", stopped);
            assertThat(lab.cli("chains", "rename", "main", "old").exit()).isZero();
            lab.cli("release");
            int recording = lab.record(Verdict.RECORDED, "main", 1).id();
            lab.stopDaemon();
            lab.serve();

            assertThat(runsOf(lab, "old")).containsExactly(stopped, bad);
            assertThat(runsOf(lab, "main")).containsExactly(recording);
            assertThat(lab.report(bad).replay()).startsWith("replayd verify old --turns");
            assertThat(lab.run(Verdict.MATCH, "resume", stopped))
                    .extracting(RunView::chain, RunView::turnsDone)
                    .containsExactly("old", 4);
            RunView bisect = lab.run(Verdict.DIVERGED, "bisect", bad);
            assertThat(bisect.culpritHooks()).containsExactly(TestLab.MOVE);
            assertThat(bisect.bisectOf()).isEqualTo(bad);
            assertThat(lab.report(bad).bisects()).containsExactly(bisect.id());
            assertThat(lab.run(Verdict.MATCH, "retry", bad, "--shim", lab.dll()).chain())
                    .isEqualTo("old");
        }
    }

    @Test
    void aChainIsNotRemovedWhileARunNeedsItAndItsRunsThenSaySo() {
        try (TestLab lab = TestLab.start(folder)) {
            lab.cli("hold");
            int verify = lab.detach("verify", "main");
            int like = lab.detach("record", "new", "--like", "main");
            assertThat(lab.cli("chains", "remove", "main", "--yes").err())
                    .contains("run " + verify + " needs the chain main");
            Path zip = folder.resolve("main.zip");
            assertThat(lab.cli("chains", "export", "main", zip).exit()).isZero();
            assertThat(lab.cli("chains", "import", zip, "new").err()).contains("run " + like + " needs the chain new");
            lab.cli("cancel", verify);
            assertThat(lab.cli("chains", "remove", "main", "--yes").err())
                    .contains("run " + like + " needs the chain main");
            lab.cli("cancel", like);

            assertThat(lab.cli("chains", "remove", "main", "--yes").exit()).isZero();
            assertThat(lab.home.chains()).isEmptyDirectory();
            assertThat(lab.report(verify).chainRemoved()).isTrue();
            assertThat(runsOf(lab, "main")).isEmpty();
            assertThat(lab.cli("resume", verify).err()).contains("main, has been removed");
            assertThat(lab.cli("chains", "remove", "main", "--yes").err()).contains("no chain named main");

            lab.cli("chains", "import", zip, "main");
            lab.cli("release");
            lab.stopDaemon();
            AtomicFiles.deleteTree(lab.home.runs());
            assertThat(lab.serve()
                            .run(Verdict.MATCH, "verify", "main", "--turns", "2..2")
                            .id())
                    .isGreaterThan(like);
        }
    }
}
