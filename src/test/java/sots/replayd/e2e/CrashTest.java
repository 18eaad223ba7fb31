package sots.replayd.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import sots.replayd.LabTest;
import sots.replayd.Launched;
import sots.replayd.Samples;
import sots.replayd.TestLab;
import sots.replayd.Tools;
import sots.replayd.api.RunView;
import sots.replayd.api.Token;
import sots.replayd.attempt.Attempt;
import sots.replayd.plan.Verdict;
import sots.replayd.run.RunFolder;
import sots.replayd.sim.Fault;
import sots.replayd.sim.SimSettings;
import sots.replayd.store.AtomicFiles;

/** The daemon in a process of its own, which is killed, stopped, or left without disk. */
@LabTest
class CrashTest {
    @TempDir
    Path folder;

    private static String step(TestLab lab) {
        return lab.cli("status", "--json").json().at("/vms/0/step").asString("");
    }

    @Test
    void afterEachKillTheQueueGoesOnAndEndsWithTheChainOfAnUndisturbedRun() {
        try (TestLab lab = TestLab.prepared(folder, SimSettings.defaults().withSpeed(30))) {
            Map<String, String> before = lab.guestFiles();
            int recording = 1;
            List<String> steps = List.of("Skip the intros", "Load the map", "Play the turn", "Quit to Main Menu");
            for (int kill = 0; kill < steps.size(); kill++) {
                try (var _ = Launched.daemon(Launched.java(), lab)) {
                    if (kill == 0) {
                        lab.detach("record", "new", "--seed", Samples.path("turn1.sav"), "--turns", 4);
                        lab.detach("verify", "main", "--turns", "2..2");
                    }
                    int turnsDone = kill;
                    String step = steps.get(kill);
                    lab.await(recording, run -> run.turnsDone() >= turnsDone);
                    TestLab.await(
                            step,
                            () -> step(lab).equals(step)
                                    || lab.report(recording).turnsDone() == 4);
                }
            }
            try (var _ = Launched.daemon(Launched.java(), lab)) {
                assertThat(lab.awaitDone(recording).verdict()).isEqualTo(Verdict.RECORDED);
                assertThat(lab.awaitDone(2).verdict()).isEqualTo(Verdict.MATCH);
            }
            assertThat(lab.roots("new")).isEqualTo(lab.roots("main"));
            assertThat(new RunFolder(1, lab.home.runs().resolve("1"))
                            .attempts().stream().filter(attempt -> attempt.outcome() instanceof Attempt.Played))
                    .as("no counted turn is played again, but by the replay")
                    .extracting(attempt -> attempt.job().turn())
                    .containsExactly(2, 2, 3, 4, 5, 2, 3, 4, 5);
            assertThat(lab.guestFiles()).isEqualTo(before);
            assertThat(lab.folder.resolve("lab/dumps")).isEmptyDirectory();
        }
    }

    @Test
    void aRestartThatHasNothingLeftToPlayStillRemovesTheDeadDaemonsScreendumps() throws IOException {
        try (TestLab lab = TestLab.prepared(folder, SimSettings.defaults().withSpeed(1))) {
            try (var _ = Launched.daemon(Launched.java(), lab)) {
                lab.detach("verify", "main");
                TestLab.await("the game", lab.vm()::gameRunning);
            }
            AtomicFiles.deleteTree(lab.home.runs().resolve("1"));
            Path dumps = lab.folder.resolve("lab/dumps");
            Path dump = Files.createFile(dumps.resolve("replayd-140-" + UUID.randomUUID() + ".ppm"));
            lab.serve();
            TestLab.await("the restore", () -> !Files.exists(lab.game("replayd-lease")));
            assertThat(dump).doesNotExist();
        }
    }

    @Test
    void aTerminatedDaemonRestoresTheGuestKeepsItsRunAndLogsNoSecret() throws Exception {
        try (TestLab lab = TestLab.prepared(folder, SimSettings.defaults())) {
            Map<String, String> before = lab.guestFiles();
            lab.vm().strike(Fault.SSH_STALL, 3, 1);
            try (Launched daemon = Launched.daemon(Launched.java(), lab)) {
                lab.cli("serve", "--config", lab.sim.config(), "--port", 0).assertRefused("another daemon is using");
                Token token = new Token(lab.home.secret());
                TestLab.send(HttpRequest.newBuilder(URI.create(lab.url() + "/login?key=" + token.browserKey())));
                lab.detach("verify", "main");
                TestLab.await("the stall", () -> lab.vm().struck().containsKey(Fault.SSH_STALL));
                daemon.terminate();
                assertThat(daemon.log())
                        .doesNotContain(lab.home.secret(), token.browserKey(), "PRIVATE KEY", "Exception");
            }
            assertThat(lab.guestFiles()).isEqualTo(before);
            assertThat(lab.vm().gameRunning()).isFalse();
            lab.cli("status").assertRefused("no daemon");
            assertThat(lab.serve().awaitDone(1).verdict()).isEqualTo(Verdict.MATCH);
        }
    }

    @Test
    void aDiskThatTakesNoMoreLeavesTheChainWholeAndTheRunResumable() {
        Path prlimit = Tools.require("prlimit");
        try (TestLab lab = TestLab.prepared(folder, SimSettings.defaults().withSpeed(60));
                Launched daemon = Launched.daemon(Launched.java(), lab)) {
            Map<String, String> before = lab.guestFiles();
            int run = lab.detach("record", "new", "--seed", Samples.path("turn1.sav"), "--turns", 4);
            lab.await(run, report -> report.turnsDone() >= 1);
            // Every write to a file now fails, as on a full disk.
            Tools.run(prlimit, "--pid", daemon.process.pid(), "--fsize=0:");
            RunView failed = lab.awaitDone(run);
            assertThat(failed.verdict()).isEqualTo(Verdict.INCOMPLETE);
            assertThat(failed.reason()).contains("cannot write");
            assertThat(lab.roots("main")).startsWith(lab.roots("new").toArray(String[]::new));
            assertThat(lab.guestFiles()).isEqualTo(before);

            Tools.run(prlimit, "--pid", daemon.process.pid(), "--fsize=unlimited:");
            lab.run(Verdict.RECORDED, "resume", run);
            assertThat(lab.roots("new")).isEqualTo(lab.roots("main"));
        }
    }

    @Test
    void aLogWhoseLastLineWasCutIsReadUpToIt() throws IOException {
        try (TestLab lab = TestLab.start(folder)) {
            int run = lab.record(Verdict.RECORDED, "new", 3).id();
            lab.stopDaemon();
            Path log = lab.home.runs().resolve(run + "/log.jsonl");
            String whole = Files.readString(log);
            Files.writeString(log, whole.substring(0, whole.length() - 300));
            Files.delete(log.resolveSibling("report.json"));
            int played = lab.vm().turnsPlayed();

            assertThat(lab.serve().awaitDone(run).verdict()).isEqualTo(Verdict.RECORDED);
            assertThat(lab.vm().turnsPlayed()).isEqualTo(played + 1);
            assertThat(lab.roots("new")).isEqualTo(lab.roots("main").subList(0, 4));
        }
    }
}
