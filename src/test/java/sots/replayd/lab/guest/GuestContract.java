package sots.replayd.lab.guest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static sots.replayd.lab.Fixtures.assertFault;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import sots.replayd.TestLab;
import sots.replayd.lab.Fixtures;
import sots.replayd.lab.GuestPath;
import sots.replayd.lab.LabFault;
import sots.replayd.lab.lease.Lease;
import sots.replayd.lab.lease.Leases;
import sots.replayd.lab.ssh.Connection;
import sots.replayd.lab.ssh.PlainRename;
import sots.replayd.lab.ssh.SftpFiles;

/** What replayd needs of a guest. The simulator and OpenSSH must both pass, so that they cannot drift apart. */
abstract class GuestContract {
    private static final int PIECE = 4 << 20;

    /** @param game the game's folder on this machine */
    record Guest(Vm vm, Path game, AutoCloseable server) {}

    private Guest guest;
    private Vm vm;
    private SftpFiles files;

    abstract Guest start(Path folder) throws IOException;

    @BeforeEach
    void connect(@TempDir Path folder) throws IOException {
        guest = start(folder);
        vm = guest.vm();
        files = vm.files();
    }

    @AfterEach
    void stop() throws Exception {
        if (guest != null) {
            vm.close();
            guest.server().close();
        }
    }

    private GuestPath remote(String name) {
        return vm.settings().game().folder().resolve(name);
    }

    private Path local(String name) {
        return guest.game().resolve(name);
    }

    private GuestPath existing(String name, String content) throws IOException {
        Files.writeString(local(name), content);
        return remote(name);
    }

    private byte[] tail(GuestPath path, long offset) throws IOException {
        ByteArrayOutputStream tail = new ByteArrayOutputStream();
        assertThat(files.readFrom(path, offset, tail)).isTrue();
        return tail.toByteArray();
    }

    /** https://github.com/PowerShell/Win32-OpenSSH/issues/1284: a name that passes through a shell gets lost. */
    @Test
    void namesWithSpacesParenthesesAndQuotesArriveAsTheyAre() {
        for (String name : List.of("(Autosave EndTurn).sav", "Lao's [2] & $HOME %TEMP%.sav")) {
            files.write(remote(name), name.getBytes(UTF_8));
            assertThat(local(name)).hasContent(name);
            assertThat(files.read(remote(name))).contains(name.getBytes(UTF_8));
            assertThat(files.list(remote(name).parent())).contains(name);
            files.delete(remote(name));
            assertThat(local(name)).doesNotExist();
        }
    }

    @Test
    void aWriteReplacesAndAnAppendAdds() {
        files.append(remote("log"), "the first".getBytes(UTF_8));
        assertThat(local("log")).hasContent("the first");
        files.write(remote("log"), "one".getBytes(UTF_8));
        files.append(remote("log"), " two".getBytes(UTF_8));
        assertThat(local("log")).hasContent("one two");
        files.write(remote("log"), new byte[0]);
        assertThat(files.read(remote("log"))).contains(new byte[0]);
    }

    @Test
    void aMoveNeverLandsOnAnExistingName() throws IOException {
        GuestPath ours = existing("ours", "ours");
        assertThat(files.move(ours, existing("theirs", "theirs"))).isFalse();
        assertThat(local("theirs")).hasContent("theirs");

        assertThat(files.move(ours, remote("free (1)"))).isTrue();
        assertThat(files.move(ours, remote("free (1)"))).as("a retry").isTrue();
        assertThat(local("ours")).doesNotExist();
    }

    @Test
    void theServerItselfRefusesARenameOntoAFileOrALease() throws IOException {
        GuestPath ours = existing("ours", "ours");
        GuestPath theirs = existing("theirs", "theirs");
        Connection connection =
                new Connection("the guest", vm.settings().vms().getFirst().ssh(), Duration.ofSeconds(20), vm.waiter());
        try {
            assertFault(
                    LabFault.Severity.FILE_BUSY,
                    () -> connection.sftp("a rename", sftp -> {
                        PlainRename.send(sftp, ours, theirs);
                        return true;
                    }),
                    "refused");
        } finally {
            connection.disconnect();
        }
        assertThat(local("theirs")).hasContent("theirs");

        Files.createDirectories(local("draft/ours"));
        Files.createDirectories(local("lease/theirs"));
        assertThat(files.move(remote("draft"), remote("lease"))).isFalse();
        assertThat(files.listing(remote("lease")).folders()).containsExactly("theirs");
    }

    @Test
    void nothingMovesIntoAFolderThatHasBeenRenamed() throws IOException {
        GuestPath file = existing("file", "theirs");
        files.makeFolder(remote("lease"));
        assertThat(files.moveIn(remote("lease"), remote("revoked"))).isTrue();
        assertThat(files.moveIn(file, remote("lease/file"))).isFalse();
        assertThat(local("file")).hasContent("theirs");
        assertThat(files.moveIn(file, remote("revoked/file"))).isTrue();
        files.deleteFolderIfEmpty(remote("revoked"));
        assertThat(local("revoked/file")).hasContent("theirs");
    }

    @Test
    void aFileIsReadFromAnyOffsetAcrossPieces() throws IOException {
        byte[] content = new byte[PIECE + 70_001];
        new Random(7).nextBytes(content);
        files.write(remote("trace"), content);
        // From 70,001 on there is exactly one piece.
        for (int offset : List.of(0, 3, 70_001, PIECE + 1, content.length)) {
            assertThat(tail(remote("trace"), offset)).isEqualTo(Arrays.copyOfRange(content, offset, content.length));
        }
        assertThat(tail(remote("trace"), content.length + 9L)).isEmpty();
        assertThat(files.read(remote("trace"))).contains(content);
    }

    @Test
    void aStatGivesTheSizeAndWholeSeconds() throws IOException {
        GuestPath path = existing("file", "12345");
        Files.setLastModifiedTime(local("file"), FileTime.fromMillis(1_700_000_000_900L));
        assertThat(files.stat(path)).contains(new SftpFiles.Stat(5, 1_700_000_000L, false));
    }

    @Test
    void aMissingFileIsAnAnswerAndAMissingFolderAFault() throws IOException {
        for (GuestPath path : List.of(remote("missing"), remote("missing/file"))) {
            assertThat(files.stat(path)).isEmpty();
            assertThat(files.read(path)).isEmpty();
            assertThat(files.readFrom(path, 5, new ByteArrayOutputStream())).isFalse();
            files.delete(path);
            files.deleteEmptyFolder(path);
        }
        assertFault(
                LabFault.Severity.FILE_BUSY, () -> files.write(remote("missing/file"), new byte[1]), "is not there");
        assertFault(LabFault.Severity.FILE_BUSY, () -> files.list(remote("missing")), "is not there");
    }

    @Test
    void aFolderIsMadeListedAndRemovedOnlyWhenEmpty() throws IOException {
        GuestPath folder = remote("new (folder)");
        files.makeFolder(folder);
        files.makeFolder(folder);
        files.makeFolder(folder.resolve("inner"));
        existing("new (folder)/b", "");
        existing("new (folder)/a", "");
        assertThat(files.list(folder)).containsExactly("a", "b");
        assertThat(files.exists(folder)).isTrue();
        assertThat(files.isFile(folder)).isFalse();
        assertFault(LabFault.Severity.FILE_BUSY, () -> files.deleteEmptyFolder(folder), "new (folder)");
        files.deleteEmptyFolder(folder.resolve("inner"));
        assertThat(local("new (folder)/inner")).doesNotExist();
    }

    /** https://github.com/duolahypercho/codex-router/issues/296: the task reads Ready while its child lives. */
    @Test
    void theGameIsFoundByItsProcessThoughItsTaskReadsReady() {
        assertThat(vm.gameProcesses()).isEmpty();
        vm.tools().runTask("SOTS");
        TestLab.await("the task to end", () -> !vm.tools().taskRunning("SOTS"));
        TestLab.await("the game", () -> !vm.gameProcesses().isEmpty());
        assertThat(new Leases(vm, "another home", "1").take("a test", note -> {}))
                .isInstanceOfSatisfying(
                        Leases.Busy.class,
                        busy -> assertThat(busy.holder().name()).contains("a game that replayd did not start"));
        vm.gameProcesses().forEach(vm.tools()::kill);
        TestLab.await("the game to end", () -> vm.gameProcesses().isEmpty());
    }

    @Test
    void aMissingTaskIsAFaultThatNamesIt() {
        assertFault(LabFault.Severity.PASSING, () -> vm.tools().runTask("No such task"), "No such task", "exit 1");
        assertFault(LabFault.Severity.PASSING, () -> vm.tools().taskRunning("No such task"), "No such task");
    }

    @Test
    void aLeaseKeepsOthersOutAndPutsEverythingBack() throws IOException {
        Files.createDirectories(local("SavedGames"));
        GuestPath config = existing("shim.cfg", "hooks=off");
        existing("SavedGames/(Autosave).sav", "their game");
        Lease lease = Fixtures.lease(vm);
        assertThat(new Leases(vm, "another home", "1").take("other", note -> {}))
                .isInstanceOf(Leases.Busy.class);

        lease.install(config, "hooks=trace".getBytes(UTF_8));
        lease.empty(remote("SavedGames"), Set.of());
        lease.install(remote("SavedGames/our (1).sav"), new byte[1]);
        assertThat(local("shim.cfg")).hasContent("hooks=trace");
        assertThat(files.list(remote("SavedGames"))).containsExactly("our (1).sav");

        List<String> notes = new ArrayList<>();
        assertThat(lease.release(notes::add)).isTrue();
        assertThat(notes).isEmpty();
        assertThat(local("shim.cfg")).hasContent("hooks=off");
        assertThat(local("SavedGames/(Autosave).sav")).hasContent("their game");
        assertThat(local("SavedGames/our (1).sav")).doesNotExist();
        assertThat(guest.game()).isDirectoryNotContaining("glob:**/replayd-lease*");
    }
}
