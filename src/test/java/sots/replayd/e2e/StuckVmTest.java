package sots.replayd.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import sots.replayd.LabTest;
import sots.replayd.TestLab;
import sots.replayd.api.RunView;
import sots.replayd.plan.Verdict;
import sots.replayd.sim.SimSettings;

/** A fault that has passed leaves nothing behind in the daemon. */
@LabTest
class StuckVmTest {
    @TempDir
    Path folder;

    private static String notice(TestLab lab) {
        return lab.cli("status", "--json").json().at("/vms/0/notice").asString("");
    }

    @Test
    void aFullGuestDiskIsNamedAndTheRunGoesOnOnceThereIsRoom() throws IOException {
        try (TestLab lab = TestLab.start(folder)) {
            Map<String, String> before = lab.guestFiles();
            lab.vm().leaveFree(10_000);
            RunView full = lab.run(Verdict.INCOMPLETE, "verify", "main", "--turns", "2..2");
            assertThat(full.reason()).contains("disk is most likely full");
            assertThat(lab.guestFiles()).isEqualTo(before);
            lab.vm().leaveFree(1L << 30);
            lab.run(Verdict.MATCH, "resume", full.id());
        }
    }

    @Test
    void theNoticeOfAnUnreachableGuestGoesWhenItAnswers() {
        try (TestLab lab = TestLab.start(folder)) {
            lab.vm().setReachable(false);
            lab.run(Verdict.INCOMPLETE, "verify", "main", "--turns", "2..2");
            assertThat(notice(lab)).contains("unreachable");
            lab.vm().setReachable(true);
            TestLab.await("the notice to go", () -> notice(lab).isEmpty());
        }
    }

    @Test
    void aPassingFaultInARestoreDoesNotShortenALaterOutage() throws Exception {
        try (TestLab lab = TestLab.prepared(folder, SimSettings.defaults())
                .configure(yaml -> yaml.replace("outage: 8s", "outage: 10s"))
                .serve()) {
            int first = lab.detach("verify", "main", "--turns", "2..2");
            TestLab.await("the game", lab.vm()::gameRunning);
            try (var _ = lab.vm().holdOpen("C:/SOTS/shim.cfg")) {
                TestLab.await(
                        "the restore", () -> lab.cli("status", "--json").out().contains("Restore the guest"));
                Thread.sleep(3000);
                assertThat(lab.game("replayd-lease"))
                        .as("the restore is held up")
                        .exists();
            }
            assertThat(lab.awaitDone(first).verdict()).isEqualTo(Verdict.MATCH);
            Thread.sleep(10_000);

            AtomicBoolean cut = new AtomicBoolean();
            lab.vm().beforeEachSftpRequest(connection -> {
                if (Files.exists(lab.game("SavedGames/replayd.sav")) && !cut.getAndSet(true)) {
                    lab.vm().setReachable(false);
                }
            });
            int second = lab.detach("verify", "main", "--turns", "2..2");
            lab.await(second, report -> report.retries() > 0);
            Thread.sleep(3000);
            lab.vm().setReachable(true);
            assertThat(lab.awaitDone(second).verdict()).isEqualTo(Verdict.MATCH);
        }
    }
}
