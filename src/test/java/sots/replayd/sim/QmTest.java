package sots.replayd.sim;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.jcraft.jsch.ChannelSftp;
import com.jcraft.jsch.Session;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import sots.replayd.sim.SimOperator.Exited;

@Timeout(60)
@Tag("lab")
class QmTest {
    @TempDir
    Path dir;

    @Test
    void theLocalMonitorRunsEachLineAsItComesAndExitsZeroAfterAnError() throws Exception {
        try (var lab = SimLab.start(dir.resolve("a lab"), SimSettings.defaults())) {
            var hypervisor = (Map<?, ?>) SimOperator.config(lab).get("hypervisor");
            Path dump = Path.of((String) hypervisor.get("dump-folder"), "1.ppm");
            Process monitor = new ProcessBuilder((String) hypervisor.get("qm"), "monitor", "140").start();
            try (var input = monitor.outputWriter(UTF_8)) {
                input.append("screendump \"" + dump + "\"\n").flush();
                SimOperator.await(() -> Files.exists(dump) && Files.size(dump) == 2_359_312);
                input.append("bogus");
            }
            assertThat(new String(monitor.getInputStream().readAllBytes(), UTF_8))
                    .endsWith("for help\nunknown command: 'bogus'\r\n");
            assertThat(monitor.waitFor()).isZero();
            assertThat(new ProcessBuilder((String) hypervisor.get("qm"), "status", "9")
                            .start()
                            .waitFor())
                    .isEqualTo(2);
        }
    }

    @Test
    void theHypervisorServesQmAndOnlyItsDumpFolderOverSsh() throws Exception {
        var settings = SimSettings.defaults().withQmOverSsh(true).withQuirks(Set.of(Quirk.BIG_DESKTOP));
        try (var lab = SimLab.start(dir, settings)) {
            Session session = SimOperator.connect(SimOperator.config(lab).get("hypervisor"));
            ChannelSftp sftp = SimOperator.sftp(session);
            String dump = dir.resolve("dumps/1.ppm").toString();
            SimOperator.exec(session, "qm monitor 140", "screendump " + dump + "\n");
            assertThat(sftp.get(dump).readAllBytes()).hasSize("P6\n1366 900\n255\n".length() + 4100 * 900);
            sftp.rm(dump);
            assertThatThrownBy(() -> sftp.stat(lab.config().toString())).hasMessageContaining("Permission denied");
            lab.vm(140).setPowered(false);
            assertThat(SimOperator.exec(session, "qm status 140", "")).isEqualTo(new Exited(0, "status: stopped\n"));
            assertThat(SimOperator.exec(session, "qm sendkey 140 esc", "").code())
                    .isEqualTo(255);
            session.disconnect();
        }
    }
}
