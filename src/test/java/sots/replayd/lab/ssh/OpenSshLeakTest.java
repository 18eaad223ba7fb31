package sots.replayd.lab.ssh;

import static org.assertj.core.api.Assertions.assertThat;
import static sots.replayd.lab.Fixtures.assertFault;
import static sots.replayd.lab.LabFault.Severity.LASTING;
import static sots.replayd.lab.LabFault.Severity.PASSING;

import com.jcraft.jsch.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;
import sots.replayd.LabTest;
import sots.replayd.TestLab;
import sots.replayd.lab.LabSettings;
import sots.replayd.lab.Sshd;
import sots.replayd.waiting.Waiter;

@LabTest
@Isolated("it looks at every thread of the JVM")
class OpenSshLeakTest {
    @Test
    void repeatedTimeoutsLeaveNoThreadAndNoSession(@TempDir Path folder) throws IOException {
        Set<Thread> before = threadsInJsch();
        try (Sshd sshd = new Sshd(folder)) {
            Connection connection = new Connection(
                    "the guest",
                    sshd.settings(sshd.key, sshd.knownHosts),
                    Duration.ofSeconds(1),
                    new Waiter(Duration.ZERO));
            for (int round = 0; round < 3; round++) {
                Retries.idempotent(() -> connection.exec("true"));
                assertThat(before.containsAll(threadsInJsch())).isFalse();
                sshd.freezeSftp();
                assertFault(PASSING, () -> connection.sftp("a look", sftp -> sftp.stat("/")), "no answer");
                assertFault(PASSING, () -> connection.exec("while echo more; do sleep 0.2; done"), "the guest");
                sshd.standIn("sftp", "cat >/dev/null");
                assertFault(PASSING, () -> connection.exec("true"), "the guest");
                sshd.mendSftp();
            }
            TestLab.await("the sessions to end", () -> sshd.connections() == 0);
            TestLab.await("the threads to end", () -> before.containsAll(threadsInJsch()));
        }
    }

    @Test
    void failuresBehindAJumpHostLeaveNoThreadAndNoSession(@TempDir Path folder) throws IOException {
        Set<Thread> before = threadsInJsch();
        try (Sshd jump = new Sshd(folder.resolve("jump"));
                Sshd guest = new Sshd(folder.resolve("guest"))) {
            Path config = Files.writeString(
                    folder.resolve("config"), guest.alias("guest", "ProxyJump pve") + jump.alias("pve", ""));
            Connection connection = new Connection(
                    "the guest",
                    new LabSettings.Ssh("guest", null, null, null, null, config.toString()),
                    Duration.ofSeconds(6),
                    new Waiter(Duration.ZERO));
            for (Sshd frozen : List.of(guest, jump)) {
                Retries.idempotent(() -> connection.exec("true"));
                frozen.freezeConnections();
                // Nobody reads this, so the writer comes to block too.
                assertFault(
                        PASSING,
                        () -> connection.session("a flood", session -> {
                            while (session.isConnected()) {
                                sendIgnored(session);
                            }
                            throw new IOException("closed");
                        }),
                        "no answer",
                        "through the jump host");
                TestLab.await("the threads to end", () -> before.containsAll(threadsInJsch()));
                frozen.dropConnections();
                TestLab.await("the sessions to end", () -> jump.connections() + guest.connections() == 0);
            }
            Files.writeString(guest.knownHosts, "");
            assertFault(LASTING, () -> Retries.idempotent(() -> connection.exec("true")), "is not known");
            TestLab.await("the sessions to end", () -> jump.connections() + guest.connections() == 0);
            TestLab.await("the threads to end", () -> before.containsAll(threadsInJsch()));
        }
    }

    private static void sendIgnored(Session session) throws IOException {
        try {
            session.sendIgnore();
        } catch (Exception e) {
            throw new IOException(e);
        }
    }

    private static Set<Thread> threadsInJsch() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> Stream.of(thread.getStackTrace())
                        .map(StackTraceElement::getClassName)
                        .anyMatch(name -> name.startsWith("com.jcraft.") || name.equals(Connection.class.getName())))
                .collect(Collectors.toSet());
    }
}
