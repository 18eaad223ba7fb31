package sots.replayd.lab.hypervisor;

import static org.assertj.core.api.Assertions.assertThat;
import static sots.replayd.lab.Fixtures.assertFault;
import static sots.replayd.lab.LabFault.Severity.PASSING;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import sots.replayd.LabTest;
import sots.replayd.TestLab;
import sots.replayd.lab.Fixtures;
import sots.replayd.lab.Sshd;
import sots.replayd.lab.guest.Vm;
import sots.replayd.screen.Picture;

@LabTest
@ParameterizedClass
@EnumSource(QemuTest.Way.class)
class QemuTest {
    enum Way {
        LOCAL,
        SSH
    }

    @TempDir
    Path folder;

    private final Way way;
    private final Deque<AutoCloseable> started = new ArrayDeque<>();
    private Qemu qemu;
    private Path dumps;

    QemuTest(Way way) {
        this.way = way;
    }

    private Qm start(String vga, boolean keepOpen, String deadline) throws IOException {
        qemu = new Qemu(folder, vga);
        started.push(qemu);
        dumps = Files.createDirectory(folder.resolve("screen dumps"));
        String login = "";
        if (way == Way.SSH) {
            Sshd sshd = new Sshd(folder);
            started.push(sshd);
            login = sshd.login();
        }
        Vm vm = Fixtures.vm(folder, """
                # These tests never reach for the guest.
                vms: [{ id: 140, ssh: { host: 127.0.0.1 } }]
                deadlines: { call: %s }
                hypervisor:
                  qm: %s
                  dump-folder: %s
                  keep-monitor-open: %s
                  ssh: %s
                """.formatted(deadline, qemu.qm, dumps, keepOpen, login));
        started.push(vm);
        return vm.qm();
    }

    private Qm start(String vga) throws IOException {
        return start(vga, true, "60s");
    }

    @AfterEach
    void stop() throws Exception {
        for (AutoCloseable part : started) {
            part.close();
        }
    }

    private static boolean showsTheBiosText(Picture screen) {
        return screen.width() == 720
                && IntStream.range(0, 720).anyMatch(x -> screen.pixel(x, 8) != screen.pixel(719, 8));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aScreendumpHasThePixelsOfQemusOwnPngAndLeavesNoFile(boolean keepOpen) throws IOException {
        Qm qm = start("std", keepOpen, "60s");
        long monitors = qemu.monitorsStarted();
        qm.screendump();
        qm.screendump();
        assertThat(qemu.monitorsStarted() - monitors).isEqualTo(keepOpen ? 1 : 2);

        TestLab.await("the BIOS", () -> showsTheBiosText(qm.screendump()));
        qemu.monitor("stop");
        Picture ours = qm.screendump();
        Path png = folder.resolve("screen.png");
        qemu.monitor("screendump " + png + " -f png");
        assertThat(ours.height()).isEqualTo(400);
        assertThat(ours.sameAs(Picture.fromPng("QEMU's", Files.readAllBytes(png))))
                .isTrue();
        assertThat(dumps).isEmptyDirectory();
    }

    /** https://github.com/digitalocean/go-qemu/pull/206: whoever holds the QMP socket starves all others. */
    @Test
    void othersCanUseTheMonitorBetweenTwoLooks() throws IOException {
        Qm qm = start("std");
        qm.screendump();
        assertThat(qm.status()).isEqualTo("running");
        qemu.monitor("stop");
        assertThat(qm.status()).isEqualTo("paused");
        assertThat(qm.screendump().width()).isPositive();
    }

    @Test
    void aKeyArrivesAndAnUnknownOneIsAFault() throws IOException {
        Qm qm = start("std");
        qm.sendKey("esc");
        TestLab.await("the key", () -> qemu.log().contains("qcode esc, down 0"));
        assertFault(PASSING, () -> qm.sendKey("nokey"), "invalid parameter: nokey");
    }

    @Test
    void aMonitorErrorWithExitZeroIsQuotedAndTheNextLookWorks() throws IOException {
        Qm qm = start("std");
        Files.delete(dumps);
        assertFault(PASSING, qm::screendump, "Error: ", dumps.toString(), "No such file or directory");
        Files.createDirectory(dumps);
        assertThat(qm.screendump().width()).isPositive();
    }

    @Test
    void outputThatIsBufferedUntilExitHidesNeitherADumpNorAnError() throws IOException {
        Qm qm = start("std", true, "5s");
        qemu.bufferOutput();
        assertThat(qm.screendump().width()).isPositive();
        Files.delete(dumps);
        assertFault(PASSING, qm::screendump, "No such file or directory");
    }

    /** https://github.com/adminsyspro/proxcenter-ui/pull/375: without a display nothing is written, and qm exits 0. */
    @Test
    void aVmWithoutADisplayFailsAtTheScreendump() throws IOException {
        assertFault(PASSING, start("none")::screendump, "gave no screendump: Error: ", "console");
        assertThat(dumps).isEmptyDirectory();
    }

    @Test
    void aVmThatHasStoppedIsNamed() throws IOException {
        Qm qm = start("std");
        qm.screendump();
        qemu.close();
        assertFault(PASSING, qm::screendump, "VM 140 not running");
    }

    @Test
    void onlyThisVmsOldDumpsAreRemoved() throws IOException {
        Qm qm = start("std");
        Path others = Files.createFile(dumps.resolve("replayd-141-" + UUID.randomUUID() + ".ppm"));
        Files.createFile(dumps.resolve("replayd-140-" + UUID.randomUUID() + ".ppm"));
        qm.removeOldDumps();
        assertThat(dumps.toFile().listFiles()).containsExactly(others.toFile());
    }
}
