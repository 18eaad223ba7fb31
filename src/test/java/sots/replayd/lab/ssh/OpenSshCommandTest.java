package sots.replayd.lab.ssh;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import sots.replayd.LabTest;
import sots.replayd.lab.CommandOutput;
import sots.replayd.lab.Fixtures;
import sots.replayd.lab.GuestPath;
import sots.replayd.lab.Sshd;
import sots.replayd.lab.click.ClickHelper;
import sots.replayd.lab.guest.ClickBatch;
import sots.replayd.lab.guest.Vm;
import sots.replayd.lab.hypervisor.SshQmHost;
import sots.replayd.lab.lease.Lease;
import sots.replayd.screen.Point;
import sots.replayd.store.UserFiles;
import sots.replayd.waiting.Waiter;

@LabTest
class OpenSshCommandTest {
    private Sshd sshd;
    private Connection connection;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        sshd = new Sshd(folder);
        connection = new Connection(
                "the guest",
                sshd.settings(sshd.key, sshd.knownHosts),
                Duration.ofMinutes(1),
                new Waiter(Duration.ZERO));
    }

    @AfterEach
    void stop() {
        if (sshd != null) {
            connection.disconnect();
            sshd.close();
        }
    }

    /** https://github.com/mwiede/jsch/issues/717: the output can end before the exit status comes. */
    @Test
    void everyCommandGivesItsOwnExitStatus() {
        assertThat(connection.exec("exec >&- 2>&-; sleep 0.3; exit 7").exit()).isEqualTo(7);
        for (int i = 0; i < 200; i++) {
            assertThat(connection.exec("echo " + i + "; exit " + i % 3))
                    .isEqualTo(new CommandOutput(i % 3, i + "\n", ""));
        }
        assertThat(sshd.logins()).isOne();
    }

    /** PowerShell, as a default shell, may wait for it. */
    @Test
    void aCommandMeetsTheEndOfItsInput() {
        assertThat(connection.exec("cat; echo end")).isEqualTo(new CommandOutput(0, "end\n", ""));
    }

    @Test
    void largeOutputOnBothStreamsArrivesWhole() {
        CommandOutput output = connection.exec("head -c 3000000 /dev/zero >&2; head -c 5000000 /dev/zero");
        assertThat(List.of(output.exit(), output.err().length(), output.out().length()))
                .containsExactly(0, 3_000_000, 5_000_000);
    }

    @Test
    void aWordForTheProxmoxHostIsNeverSyntax() {
        String word = "a 'b' \"c\" $HOME `id`; * \\";
        assertThat(new SshQmHost(connection).run(List.of("printf", "%s", word)).out())
                .isEqualTo(word);
    }

    /** https://github.com/mwiede/jsch/issues/794: one channel cannot serve two threads. */
    @Test
    void workersOnOneHostShareNoChannel() throws Exception {
        List<FutureTask<Void>> workers = new ArrayList<>();
        for (String name : List.of("a", "b", "c")) {
            Vm vm = sshd.vm("");
            workers.add(new FutureTask<>(() -> writeAndReadBack(vm, name), null));
        }
        workers.forEach(worker -> new Thread(worker).start());
        for (FutureTask<Void> worker : workers) {
            worker.get();
        }
        assertThat(sshd.logins()).isEqualTo(workers.size());
    }

    private static void writeAndReadBack(Vm vm, String name) {
        try (vm) {
            GuestPath path = vm.settings().game().folder().resolve(name);
            for (int i = 0; i < 20; i++) {
                byte[] content = (name + i).repeat(30_000).getBytes(UTF_8);
                vm.files().write(path, content);
                assertThat(vm.files().read(path)).contains(content);
            }
        }
    }

    /**
     * What SSH starts on Windows dies with its shell (https://github.com/PowerShell/Win32-OpenSSH/issues/1195) and has
     * no desktop (https://github.com/PowerShell/Win32-OpenSSH/issues/1610).
     */
    @Test
    void theGameAndItsClicksAreStartedByScheduledTasks() throws IOException {
        try (Vm vm = sshd.vm("")) {
            Lease lease = Fixtures.lease(vm);
            lease.launchGame();
            ClickHelper.of(vm, lease).send(ClickBatch.click(new Point(100, 714)));
        }
        assertThat(UserFiles.text(sshd.folder.resolve("commands")).lines())
                .containsSubsequence("schtasks /Run /TN SOTS", "schtasks /Run /TN SOTSUI");
        assertThat(sshd.game.resolve("cmd.txt")).content().contains("click 100 714");
    }
}
