package sots.replayd.lab.lease;

import static org.assertj.core.api.Assertions.assertThat;
import static sots.replayd.lab.Fixtures.assertFault;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import sots.replayd.LabTest;
import sots.replayd.Samples;
import sots.replayd.TestLab;
import sots.replayd.lab.Fixtures;
import sots.replayd.lab.GuestPath;
import sots.replayd.lab.LabFault;
import sots.replayd.lab.guest.Vm;
import sots.replayd.sim.SimSettings;

/** Each test begins with our game running, and with its autosave of turn 3 in place of the guest's own. */
@LabTest
class OwnershipTest {
    private static final String AUTOSAVE = "SavedGames/(Autosave).sav";

    private final List<String> notes = new ArrayList<>();
    private TestLab lab;
    private Vm vm;
    private Lease lease;
    private Map<String, String> before;

    @BeforeEach
    void play(@TempDir Path folder) throws IOException {
        lab = TestLab.bare(folder, SimSettings.defaults());
        before = lab.guestFiles();
        vm = Fixtures.vm(lab.sim.config());
        lease = Fixtures.lease(vm);
        lease.install(vm.settings().game().dll(), new byte[1]);
        lease.clearForGame(vm.settings().game().folder().resolve(AUTOSAVE));
        lease.launchGame();
        TestLab.await("the game", lab.vm()::gameRunning);
        lease.launched(vm.gameProcesses());
        lease.willPlay(3);
        Files.write(lab.game(AUTOSAVE), Samples.bytes("turn3.sav"));
    }

    @AfterEach
    void stop() {
        vm.close();
        lab.close();
    }

    private void releaseByForce() {
        assertThat(new Leases(vm, "another home", "1").revoke(notes::add)).isEmpty();
    }

    private void assertBothAreKeptIfWrittenIn(int seconds) throws IOException {
        Files.setLastModifiedTime(
                lab.game(AUTOSAVE), FileTime.from(Instant.now().plusSeconds(seconds)));
        releaseByForce();
        assertThat(lab.game(AUTOSAVE)).hasBinaryContent(Samples.bytes("turn3.sav"));
        assertThat(lab.guestFiles())
                .containsEntry("SOTS/" + AUTOSAVE + ".before-replayd", before.get("SOTS/" + AUTOSAVE));
        assertThat(notes).singleElement().asString().contains("before-replayd");
    }

    @Test
    void afterAPowerCutOurGamesFilesAreStillKnownForOurs() {
        lab.vm().setPowered(false);
        lab.vm().setPowered(true);
        releaseByForce();
        assertThat(lab.guestFiles()).isEqualTo(before);
        assertThat(notes).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {-3600, 120})
    void aSaveThatWasCopiedInOrPlayedAfterOurGameVanishedIsKept(int seconds) throws IOException {
        lab.vm().stopGame();
        assertBothAreKeptIfWrittenIn(seconds);
    }

    @Test
    void nothingThatIsWrittenAfterWeStoppedOurGameIsOurs() throws IOException {
        assertThat(lease.stopGame()).isTrue();
        assertBothAreKeptIfWrittenIn(5);
    }

    @Test
    void aLeaseThatWasEndedByForceTouchesNothingMore() {
        releaseByForce();
        GuestPath saves = vm.settings().game().saves();
        assertFault(
                LabFault.Severity.LASTING,
                () -> lease.clearForGame(saves.resolve("(Autosave).sav")),
                "ended our lease");
        assertFault(LabFault.Severity.LASTING, () -> lease.empty(saves, Set.of()), "ended our lease");
        assertFault(
                LabFault.Severity.LASTING,
                () -> lease.install(vm.settings().game().dll(), new byte[1]),
                "ended our lease");
        assertThat(lab.guestFiles()).isEqualTo(before);
    }
}
