package sots.replayd.lab.ssh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static sots.replayd.lab.Fixtures.assertFault;
import static sots.replayd.lab.LabFault.Severity.PASSING;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import sots.replayd.LabTest;
import sots.replayd.TestLab;
import sots.replayd.lab.GuestPath;
import sots.replayd.lab.Sshd;
import sots.replayd.lab.guest.Vm;
import sots.replayd.waiting.Stopped;
import sots.replayd.waiting.Waiter;

/** Calls that JSch alone would never return from. */
@LabTest
class OpenSshStallTest {
    private static final String NO_ANSWER = "no answer in 4 s";
    private static final String SILENCE = "touch \"$HOME/silent\"; cat >/dev/null";

    private Sshd sshd;
    private Connection connection;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        sshd = new Sshd(folder);
        connection = new Connection(
                "the guest",
                sshd.settings(sshd.key, sshd.knownHosts),
                Duration.ofSeconds(4),
                new Waiter(Duration.ZERO));
    }

    @AfterEach
    void stop() {
        if (sshd != null) {
            connection.disconnect();
            sshd.close();
        }
    }

    private void assertTheNextCallWorks() {
        assertThat(new SftpFiles(connection).isFile(new GuestPath(sshd.key.toString())))
                .isTrue();
    }

    /** https://github.com/mwiede/jsch/issues/788 */
    @Test
    void aStalledSftpCallEndsAtItsDeadline() {
        assertTheNextCallWorks();
        sshd.freezeSftp();
        assertFault(PASSING, () -> connection.sftp("a look", sftp -> sftp.stat("/")), "a look", NO_ANSWER);
        assertTheNextCallWorks();
    }

    /** https://github.com/mwiede/jsch/issues/329 */
    @Test
    void anSftpChannelThatNeverOpensEndsAtItsDeadline() throws IOException {
        sshd.standIn("sftp", SILENCE);
        assertFault(PASSING, () -> connection.exec("true"), "logging in", NO_ANSWER);
        sshd.mendSftp();
        assertTheNextCallWorks();
    }

    /** https://github.com/mwiede/jsch/issues/709 */
    @Test
    void aCommandThatNeverClosesEndsAtItsDeadline() {
        // The shell ends at once, and its child keeps the channel open until nobody reads it.
        assertFault(PASSING, () -> connection.exec("(while echo more; do sleep 0.2; done) &"), NO_ANSWER);
        assertTheNextCallWorks();
    }

    @Test
    void aCommandWhoseConnectionIsLostIsAFaultAndNoExitStatus() {
        assertFault(PASSING, () -> connection.exec("kill -KILL $PPID"), "the connection failed");
        assertTheNextCallWorks();
    }

    @Test
    void stopEndsAStalledCallLongBeforeItsDeadline() throws IOException {
        try (Vm vm = sshd.vm("deadlines: { call: 23h }")) {
            GuestPath game = vm.settings().game().folder();
            assertThat(vm.files().exists(game)).isTrue();
            sshd.freezeSftp();
            FutureTask<Boolean> call = new FutureTask<>(() -> vm.files().exists(game));
            Thread caller = new Thread(call);
            caller.start();
            TestLab.await("the call to block", () -> caller.getState() == Thread.State.TIMED_WAITING);
            vm.stop();
            assertThatThrownBy(call::get).hasCauseInstanceOf(Stopped.class);
            vm.waiter().carryOn();
            assertThat(vm.files().exists(game)).isTrue();
        }
    }

    @Test
    void stopEndsAStalledLogin() throws IOException {
        sshd.standIn("sftp", SILENCE);
        try (Vm vm = sshd.vm("deadlines: { call: 23h }")) {
            FutureTask<Set<Integer>> call = new FutureTask<>(vm::gameProcesses);
            new Thread(call).start();
            TestLab.await("the login", () -> Files.exists(sshd.folder.resolve("silent")));
            vm.stop();
            assertThatThrownBy(call::get).hasCauseInstanceOf(Stopped.class);
            TestLab.await("the session to end", () -> sshd.connections() == 0);
        }
    }
}
