package sots.replayd.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import sots.replayd.LabTest;
import sots.replayd.Launched;
import sots.replayd.Samples;
import sots.replayd.TestLab;
import sots.replayd.api.RunView;
import sots.replayd.plan.Verdict;
import sots.replayd.sim.Fault;
import sots.replayd.sim.SimSettings;
import sots.replayd.store.AtomicFiles;
import sots.replayd.store.Sha;

/** The lab is someone else's. */
@LabTest
class SharingTest {
    @TempDir
    Path folder;

    private static int startAndStickAtTurnThree(TestLab lab) {
        lab.vm().strike(Fault.LOST_CLICK, 3, 1);
        int run =
                lab.detach("verify", "main", "--shim", lab.dll(), "--shim-cfg", lab.file("shim.cfg", "hooks=replace"));
        TestLab.await("the lost click", () -> lab.vm().struck().containsKey(Fault.LOST_CLICK));
        return run;
    }

    @Test
    void aHoldTakesTheVmFromARunWhichGoesOnAfterTheRelease() {
        try (TestLab lab = TestLab.start(folder)) {
            Map<String, String> before = lab.guestFiles();
            int run = startAndStickAtTurnThree(lab);
            assertThat(lab.cli("release").exit()).as("a run is not a hold").isEqualTo(3);

            assertThat(lab.cli("hold", "--as", "lane M").out()).containsPattern("VM 140 .* lane M since 20");
            assertThat(lab.guestFiles()).containsAllEntriesOf(before);
            assertThat(lab.vm().gameRunning()).isFalse();
            assertThat(lab.cli("hold", "--as", "lane R").exit()).isEqualTo(3);

            lab.stopDaemon();
            assertThat(lab.serve()
                            .await(run, report -> report.state() == RunView.State.WAITING)
                            .reason())
                    .contains("held by lane M since");
            assertThat(lab.cli("release", "--as", "lane M").exit()).isZero();
            assertThat(lab.awaitDone(run).verdict()).isEqualTo(Verdict.MATCH);
            assertThat(lab.guestFiles()).isEqualTo(before);
        }
    }

    @Test
    void aGameThatWeDidNotStartIsWaitedForAndNeverEnded() {
        try (TestLab lab = TestLab.start(folder)) {
            Map<String, String> before = lab.guestFiles();
            lab.vm().startGame();
            TestLab.await("the game", lab.vm()::gameRunning);
            int run = lab.detach("verify", "main", "--turns", "2..2");
            assertThat(lab.await(run, report -> report.state() == RunView.State.WAITING)
                            .reason())
                    .contains("a game that replayd did not start");
            assertThat(lab.vm().gameRunning()).isTrue();
            assertThat(lab.guestFiles()).containsAllEntriesOf(before);

            lab.vm().stopGame();
            assertThat(lab.awaitDone(run).verdict()).isEqualTo(Verdict.MATCH);
        }
    }

    @Test
    void anotherDaemonsLeaseIsWaitedForUntilItIsEndedByForce() throws IOException {
        try (TestLab lab = TestLab.prepared(folder, SimSettings.defaults())) {
            Map<String, String> before = lab.guestFiles();
            try (var _ = Launched.daemon(Launched.java(), lab)) {
                startAndStickAtTurnThree(lab);
            }
            AtomicFiles.deleteTree(lab.home.runs());
            Files.delete(lab.home.root().resolve("id"));

            assertThat(lab.serve()
                            .run(Verdict.INCOMPLETE, "verify", "main", "--max-wait", "0s")
                            .reason())
                    .contains("held by run 1 of");
            assertThat(lab.cli("release").exit()).isEqualTo(3);
            assertThat(lab.vm().gameRunning()).isTrue();
            assertThat(lab.cli("release", "--force").exit()).isZero();
            assertThat(lab.guestFiles()).isEqualTo(before);
            lab.run(Verdict.MATCH, "verify", "main", "--turns", "2..2", "--max-wait", "0s");
        }
    }

    @Test
    void aShortOutageIsWaitedOut() {
        try (TestLab lab = TestLab.prepared(folder, SimSettings.defaults())
                .configure(yaml -> yaml.replace("outage: 8s", "outage: 5m"))
                .serve()) {
            Map<String, String> before = lab.guestFiles();
            int run = startAndStickAtTurnThree(lab);
            lab.vm().setReachable(false);
            lab.await(run, report -> report.retries() > 0);
            lab.vm().setReachable(true);
            assertThat(lab.awaitDone(run).verdict()).isEqualTo(Verdict.MATCH);
            assertThat(lab.guestFiles()).isEqualTo(before);
        }
    }

    @Test
    void aGuestThatComesBackWithSomeonesNewWorkKeepsBoth() throws IOException {
        try (TestLab lab = TestLab.start(folder)) {
            Map<String, String> before = lab.guestFiles();
            int run = startAndStickAtTurnThree(lab);
            lab.vm().setReachable(false);
            RunView lost = lab.awaitDone(run);
            assertThat(lost.verdict()).isEqualTo(Verdict.INCOMPLETE);
            assertThat(lost.notes()).anyMatch(note -> note.contains("could not be restored"));
            assertThat(lab.cli("status").out()).contains("VM 140  down");

            lab.vm().stopGame();
            String trace = lab.guestFiles().get("SOTS/shim.trace.jsonl");
            FileTime anHourLater = FileTime.from(Instant.now().plusSeconds(3600));
            // The autosave is even of the turn that we were playing.
            Map<String, byte[]> work = Map.of(
                    "SavedGames/(Autosave).sav", Samples.bytes("turn3.sav"),
                    "SavedGames/new.sav", Samples.bytes("turn2.sav"),
                    "binkw32.dll", "their build".getBytes(UTF_8),
                    "shim.log", "their log".getBytes(UTF_8));
            for (Map.Entry<String, byte[]> file : work.entrySet()) {
                Files.setLastModifiedTime(Files.write(lab.game(file.getKey()), file.getValue()), anHourLater);
            }
            lab.vm().setReachable(true);
            TestLab.await("the restore", () -> lab.cli("status").out().contains("VM 140  idle"));

            Map<String, String> expected = new HashMap<>(before);
            Stream.of("SOTS/SavedGames/(Autosave).sav", "SOTS/binkw32.dll")
                    .forEach(name -> expected.put(name + ".before-replayd", before.get(name)));
            work.forEach((name, content) ->
                    expected.put("SOTS/" + name, Sha.of(content).brief()));
            // Our game has been ended by someone else, so nothing shows whose game wrote the trace.
            expected.put("SOTS/shim.trace.jsonl", trace);
            assertThat(lab.guestFiles()).isEqualTo(expected);
            assertThat(lab.cli("status").out())
                    .contains(
                            "(Autosave).sav.before-replayd",
                            "binkw32.dll.before-replayd",
                            "shim.trace.jsonl is left in place");
            lab.run(Verdict.MATCH, "resume", run);
        }
    }

    @Test
    void aVmThatKeepsFailingShowsAsDownAndOthersDoItsWork() {
        try (TestLab lab = TestLab.start(folder, SimSettings.defaults().withVms(2))) {
            lab.cli("hold", "--vm", 140);
            lab.sim.vm(141).strike(Fault.DOUBLE_END_TURN, 2, 100);
            lab.run(Verdict.INCOMPLETE, "verify", "main", "--turns", "2..2");
            assertThat(lab.cli("status").out()).contains("VM 141  down");
            lab.cli("release");
            assertThat(lab.run(Verdict.MATCH, "verify", "main", "--turns", "2..2")
                            .turns()
                            .getFirst()
                            .vm())
                    .isEqualTo(140);
        }
    }
}
