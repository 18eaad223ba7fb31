package sots.replayd.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import sots.replayd.LabTest;
import sots.replayd.TestLab;
import sots.replayd.api.LeafView;
import sots.replayd.api.RunView;
import sots.replayd.plan.Verdict;

@LabTest
class RecordLikeTest {
    @TempDir
    Path folder;

    @Test
    void aNewBuildPlaysTheOldSeedAndSaysWhereTheTwoPart() {
        try (TestLab lab = TestLab.start(folder)) {
            RunView run = lab.run(
                    Verdict.RECORDED,
                    "record",
                    "new",
                    "--like",
                    "main",
                    "--shim",
                    lab.dll(TestLab.bug(4, TestLab.MOVE)),
                    "--shim-cfg",
                    lab.file("shim.cfg", "hooks=replace"));

            assertThat(lab.roots("new"))
                    .hasSize(TestLab.LAST_TURN)
                    .startsWith(lab.roots("main").subList(0, 3).toArray(String[]::new));
            assertThat(List.of(run.like().sameThrough(), run.like().partsAt())).containsExactly(3, 4);
            assertThat(run.like().differences()).extracting(LeafView::path).containsExactly(TestLab.LEAF);
            assertThat(run.reason()).contains("it parts from main at turn 4: " + TestLab.LEAF);
            assertThat(lab.cli("status", run.id()).out()).contains("turn 4 is the first that is not as in main");

            lab.post("/api/chains/main/remove");
            assertThat(lab.roots("new"))
                    .as("the new chain has all its own files")
                    .hasSize(TestLab.LAST_TURN);
        }
    }

    @Test
    void theSameBuildIsSaidToBeTheSame() {
        try (TestLab lab = TestLab.start(folder)) {
            assertThat(lab.cli("record", "new", "--like", "main", "--turns", 2).err())
                    .contains("give neither");
            assertThat(lab.cli("record", "new", "--like", "nope").err()).contains("no chain named nope");
            assertThat(lab.cli("record", "main", "--like", "main").err()).contains("exists");

            RunView run = lab.run(Verdict.RECORDED, "record", "new", "--like", "main");
            assertThat(run.like().partsAt()).isNull();
            assertThat(run.like().sameThrough()).isEqualTo(TestLab.LAST_TURN);
            assertThat(run.reason()).endsWith("every turn is the same as in main; both have the same build");
        }
    }
}
