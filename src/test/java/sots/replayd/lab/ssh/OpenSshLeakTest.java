package sots.replayd.lab.ssh;

import static org.assertj.core.api.Assertions.assertThat;
import static sots.replayd.lab.Fixtures.assertFault;
import static sots.replayd.lab.LabFault.Severity.PASSING;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;
import sots.replayd.LabTest;
import sots.replayd.TestLab;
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

    private static Set<Thread> threadsInJsch() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> Stream.of(thread.getStackTrace())
                        .map(StackTraceElement::getClassName)
                        .anyMatch(name -> name.startsWith("com.jcraft.") || name.equals(Connection.class.getName())))
                .collect(Collectors.toSet());
    }
}
