package sots.replayd.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import sots.replayd.Cli;
import sots.replayd.LabTest;
import sots.replayd.Launched;
import sots.replayd.TestLab;
import sots.replayd.api.RunView;
import sots.replayd.plan.Verdict;
import sots.replayd.sim.Fault;
import sots.replayd.sim.SimSettings;
import sots.replayd.store.Home;

/** A live lease, and a second daemon or a second VM id that reaches the same guest. */
@LabTest
class TwoDaemonsTest {
    @TempDir
    Path folder;

    private static int startAndStickAtTurnThree(TestLab lab) {
        lab.vm().strike(Fault.LOST_CLICK, 3, 1);
        int run =
                lab.detach("verify", "main", "--shim", lab.dll(), "--shim-cfg", lab.file("shim.cfg", "hooks=replace"));
        TestLab.await("the lost click", () -> lab.vm().struck().containsKey(Fault.LOST_CLICK));
        return run;
    }

    private Launched serve(TestLab lab, Home home) {
        Path log = folder.resolve("second.log");
        Launched daemon = new Launched(Launched.java(), home, log, "serve", "--config", lab.sim.config(), "--port", 0);
        TestLab.await("the second daemon", () -> daemon.log().contains("listens at"));
        return daemon;
    }

    private static Cli cli(Home home, Object... words) {
        return Cli.run(Map.of("REPLAYD_HOME", home.root().toString()), words);
    }

    @Test
    void aReleaseByForceDuringATurnLeavesAGuestWithManySavesAsItWas() throws IOException {
        Home other = new Home(folder.resolve("other"));
        try (TestLab lab = TestLab.start(folder);
                var _ = serve(lab, other)) {
            for (int save = 0; save < 300; save++) {
                Files.writeString(lab.game("SavedGames/game " + save + ".sav"), "save " + save);
            }
            Map<String, String> before = lab.guestFiles();
            int run = startAndStickAtTurnThree(lab);
            Cli release = cli(other, "release", "--force");
            assertThat(release.exit()).as(release.err()).isZero();
            RunView ended = lab.awaitDone(run);
            assertThat(ended.verdict()).isEqualTo(Verdict.INCOMPLETE);
            assertThat(ended.reason()).contains("ended our lease");
            assertThat(lab.guestFiles()).isEqualTo(before);
        }
    }

    @Test
    void aDaemonOnACopyOfTheHomeLeavesTheLiveLeaseAlone() throws IOException {
        Home copy = new Home(folder.resolve("copy"));
        try (TestLab lab = TestLab.prepared(folder, SimSettings.defaults())
                .configure(yaml -> yaml.replaceAll("(load|turn|menu): \\w+", "$1: 5m"))
                .serve()) {
            Map<String, String> before = lab.guestFiles();
            Files.copy(
                    lab.home.root().resolve("id"),
                    Files.createDirectories(copy.root()).resolve("id"));
            int run = startAndStickAtTurnThree(lab);
            try (var _ = serve(lab, copy)) {
                assertThat(cli(copy, "release").exit()).isEqualTo(3);
                assertThat(cli(copy, "status").out()).contains("run 1 of");
            }
            assertThat(lab.vm().gameRunning()).isTrue();
            assertThat(lab.game("binkw32.dll")).hasSameBinaryContentAs(lab.dll());
            lab.cli("cancel", run);
            lab.awaitDone(run);
            assertThat(lab.guestFiles()).isEqualTo(before);
        }
    }

    @Test
    void twoIdsWithOneAddressAreNamedByTheDoctorAndStrandNothing() {
        try (TestLab lab = TestLab.prepared(folder, SimSettings.defaults().withVms(2))
                .configure(yaml -> Pattern.compile("(?s)(id: 140\n)([^\n]*\n)(  - id: 141\n)[^\n]*\n")
                        .matcher(yaml)
                        .replaceFirst("$1$2$3$2"))
                .serve()) {
            Map<String, String> before = lab.guestFiles();
            Cli doctor = lab.cli("doctor");
            assertThat(doctor.exit()).isNotZero();
            assertThat(doctor.out()).contains("both ids reach one guest");

            int run = lab.detach(
                    "verify", "main", "--shim", lab.dll(), "--shim-cfg", lab.file("shim.cfg", "hooks=replace"));
            TestLab.await("the game", lab.vm()::gameRunning);
            lab.cli("cancel", run);
            lab.awaitDone(run);
            assertThat(lab.guestFiles()).isEqualTo(before);
        }
    }

    @Test
    void theDoctorDoesNotCallALeaseWithNoReadableJournalFree() throws IOException {
        try (TestLab lab = TestLab.start(folder)) {
            Map<String, String> before = lab.guestFiles();
            Path lease = Files.createDirectory(folder.resolve("lease"));
            Files.write(lease.resolve("journal.jsonl"), new byte[500]);
            Files.move(lab.game("binkw32.dll"), lease.resolve("1-binkw32.dll"));
            Files.move(lease, lab.game("replayd-lease"));
            assertThat(lab.cli("doctor").out()).contains("no journal that can be read", "it may be aside");
            assertThat(lab.cli("release", "--force").exit()).isZero();
            assertThat(lab.guestFiles()).isEqualTo(before);
        }
    }
}
