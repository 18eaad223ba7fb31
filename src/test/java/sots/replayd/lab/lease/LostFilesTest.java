package sots.replayd.lab.lease;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static sots.replayd.lab.Fixtures.assertFault;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import sots.replayd.LabTest;
import sots.replayd.Samples;
import sots.replayd.TestLab;
import sots.replayd.lab.Fixtures;
import sots.replayd.lab.GuestPath;
import sots.replayd.lab.LabFault;
import sots.replayd.lab.LabSettings;
import sots.replayd.lab.guest.Vm;
import sots.replayd.sim.SimSettings;

/** Other people's files, awkward names and a full disk, under one live lease. */
@LabTest
class LostFilesTest {
    private final List<String> notes = new ArrayList<>();
    private TestLab lab;
    private Vm vm;
    private LabSettings.Game game;
    private Lease lease;
    private Map<String, String> before;

    @BeforeEach
    void take(@TempDir Path folder) {
        lab = TestLab.bare(folder, SimSettings.defaults());
        before = lab.guestFiles();
        vm = Fixtures.vm(lab.sim.config());
        game = vm.settings().game();
        lease = ((Leases.Granted) new Leases(vm, "our own home", "1").take("a test", notes::add)).lease();
    }

    @AfterEach
    void stop() {
        vm.close();
        lab.close();
    }

    private void release() {
        assertThat(lease.release(notes::add)).isTrue();
    }

    @Test
    void aCfgThatSomeoneWritesDuringARunOutlastsTheNextLaunch() throws IOException {
        lease.install(game.shimConfig(), "ours".getBytes(UTF_8));
        Files.writeString(lab.game("shim.cfg"), "theirs");
        lease.install(game.shimConfig(), "ours".getBytes(UTF_8));
        assertThat(lab.game("shim.cfg")).hasContent("ours");
        assertThat(notes).singleElement().asString().contains("someone wrote C:\\SOTS\\shim.cfg");
        release();
        assertThat(lab.game("shim.cfg")).hasContent("theirs");
        assertThat(lab.guestFiles()).containsEntry("SOTS/shim.cfg.before-replayd", before.get("SOTS/shim.cfg"));
    }

    @Test
    void anAutosaveOfAnotherTurnIsKeptThoughOurGameRuns() throws IOException {
        GuestPath autosave = game.saves().resolve("(Autosave Backup).sav");
        lease.clearForGame(autosave);
        lease.launchGame();
        lease.willPlay(9);
        Files.write(lab.game("SavedGames/" + autosave.name()), Samples.bytes("turn3.sav"));
        lease.empty(game.saves(), Set.of());
        assertThat(lab.game("SavedGames")).isEmptyDirectory();
        release();
        assertThat(lab.game("SavedGames/" + autosave.name())).hasBinaryContent(Samples.bytes("turn3.sav"));
    }

    @Test
    void namesComeBackInTheirOwnLetterCaseAndLength() throws IOException {
        String longest = "n".repeat(251) + ".sav";
        Files.writeString(lab.game("SavedGames/" + longest), "long");
        Files.writeString(lab.game("SavedGames/(autosave backup).SAV"), "backup");
        lease.clearForGame(game.saves().resolve("(Autosave Backup).sav"));
        lease.empty(game.saves(), Set.of());
        assertThat(lab.game("SavedGames")).isEmptyDirectory();
        Files.writeString(lab.game("SavedGames/" + longest), "newer");
        release();
        assertThat(lab.game("SavedGames/(autosave backup).SAV")).hasContent("backup");
        assertThat(lab.game("SavedGames/" + longest)).hasContent("newer");
        assertThat(lab.game("SavedGames/" + "n".repeat(240) + ".before-replayd"))
                .hasContent("long");
    }

    @Test
    void aFileOutsideTheGamesFolderComesBackToo() throws IOException {
        Path theirs = Files.writeString(lab.vm().disk().resolve("Users/re/Trace.jsonl"), "theirs");
        lease.clearForGame(new GuestPath("C:\\Users\\re\\trace.jsonl"));
        assertThat(theirs).doesNotExist();
        assertThat(new Leases(vm, "another home", "1").revoke(notes::add)).isEmpty();
        assertThat(theirs).hasContent("theirs");
    }

    @Test
    void aFullDiskIsNamedAndTheNextCallsWork() throws IOException {
        lease.install(game.shimConfig(), "ours".getBytes(UTF_8));
        lab.vm().leaveFree(450_000);
        assertFault(LabFault.Severity.LASTING, () -> lease.install(game.dll(), new byte[570_000]), "disk", "full");
        assertThat(vm.files().read(game.shimConfig())).contains("ours".getBytes(UTF_8));
        release();
        assertThat(lab.guestFiles()).isEqualTo(before);
    }

    @Test
    void aRestoreNeedsNoRoomOnTheDisk() throws IOException {
        lease.install(game.dll(), Files.readAllBytes(lab.game("binkw32.dll")));
        lease.clearForGame(game.shimLog());
        lease.clearForGame(game.trace("shim.trace.jsonl"));
        lease.launchGame();
        TestLab.await("the trace", () -> Files.exists(lab.game("shim.trace.jsonl")));
        lab.vm().leaveFree(0);
        assertThat(new Leases(vm, "our own home", "1").recover(notes::add)).isEmpty();
        assertThat(lab.guestFiles()).isEqualTo(before);
    }

    @Test
    void aRestoreThatIsTriedAgainSparesTheGuestsCopyOfOurDll() throws IOException {
        lease.install(game.dll(), Files.readAllBytes(lab.game("binkw32.dll")));
        Path inTheWay = Files.createFile(Fixtures.holdersFolder(lab).resolve("Thumbs.db"));
        assertFault(LabFault.Severity.FILE_BUSY, () -> lease.release(notes::add), "removing");
        Files.delete(inTheWay);
        release();
        assertThat(lab.guestFiles()).isEqualTo(before);
    }

    @Test
    void aLeaseIsNotRevokedWhileItsGameIsBeingStarted() {
        GuestPath folder = game.leaseFolder()
                .resolve(Fixtures.holdersFolder(lab).getFileName().toString());
        try (Vm other = Fixtures.vm(lab.sim.config())) {
            Runnable revoke = () -> other.files().moveIn(folder, folder.plus("-revoked"));
            vm.files()
                    .whileOpen(
                            Journal.fileIn(folder),
                            () -> assertFault(LabFault.Severity.FILE_BUSY, revoke::run, "refused"));
            revoke.run();
        }
        assertFault(LabFault.Severity.LASTING, lease::launchGame, "ended our lease");
        assertThat(lab.vm().launches()).isZero();
    }
}
