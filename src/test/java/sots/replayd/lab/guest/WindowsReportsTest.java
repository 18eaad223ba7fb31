package sots.replayd.lab.guest;

import static org.assertj.core.api.Assertions.assertThat;
import static sots.replayd.lab.Fixtures.assertFault;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import sots.replayd.LabTest;
import sots.replayd.TestLab;
import sots.replayd.lab.Fixtures;
import sots.replayd.lab.GuestPath;
import sots.replayd.lab.LabFault;
import sots.replayd.lab.lease.Lease;
import sots.replayd.sim.HelperKind;
import sots.replayd.sim.Quirk;
import sots.replayd.sim.SimLab;
import sots.replayd.sim.SimSettings;
import sots.replayd.sim.SimVm;

/** Public reports of what only Windows does, so the simulator plays its part. */
@LabTest
class WindowsReportsTest {
    @TempDir
    Path folder;

    private SimLab lab;
    private SimVm guest;
    private Vm vm;

    private void start(SimSettings settings) {
        lab = SimLab.start(folder, settings);
        guest = lab.vm(140);
        vm = Fixtures.vm(lab.config());
    }

    @AfterEach
    void stop() {
        vm.close();
        lab.close();
    }

    /** https://github.com/PowerShell/Win32-OpenSSH/issues/531: an open log gives a bare "Failure". */
    @Test
    void aLockedFileIsBusyAndALostConnectionIsNot() {
        start(SimSettings.defaults().withQuirks(Set.of(Quirk.TRACE_LOCKED)));
        GuestPath trace = vm.settings().game().folder().resolve("shim.trace.jsonl");
        guest.startGame();
        TestLab.await("the trace", () -> Files.exists(guest.disk().resolve("SOTS/shim.trace.jsonl")));
        assertFault(
                LabFault.Severity.FILE_BUSY, () -> vm.files().read(trace), trace.toString(), "open in another program");
        guest.stopGame();
        assertThat(vm.files().read(trace).orElseThrow()).isNotEmpty();
        guest.setReachable(false);
        assertFault(LabFault.Severity.PASSING, () -> vm.files().read(trace), "unreachable");
    }

    @Test
    void aRenameThatIsRefusedIsTriedAgain() throws Exception {
        start(SimSettings.defaults());
        GuestPath file = vm.settings().helper().file();
        Lease lease = Fixtures.lease(vm);
        lease.install(file, new byte[] {'w'});
        AutoCloseable scanner = guest.holdOpen(file.toString());
        assertFault(LabFault.Severity.FILE_BUSY, () -> lease.install(file, new byte[] {'x'}), "refused");
        CompletableFuture<Void> renamed = CompletableFuture.runAsync(() -> lease.install(file, new byte[] {'x'}));
        Thread.sleep(30);
        scanner.close();
        renamed.join();
        assertThat(vm.files().read(file).orElseThrow()).containsExactly('x');
    }

    /** https://github.com/win-acme/win-acme/issues/909: 0x800710E0 is also a task whose user was logged off. */
    @ParameterizedTest
    @EnumSource(names = {"RUSSIAN", "POWERSHELL"})
    void aTaskThatWasRefusedIsNotRunning(Quirk quirk) {
        start(SimSettings.defaults().withQuirks(Set.of(quirk)));
        guest.setLoggedOn(false);
        vm.tools().runTask("SOTSUI");
        assertThat(vm.tools().taskRunning("SOTSUI")).isFalse();
        assertFault(LabFault.Severity.LASTING, () -> vm.tools().requireNotRefused("SOTSUI"), "nobody is logged on");
        guest.setLoggedOn(true);
        assertThat(vm.tools().taskRunning("SOTSUI")).isFalse();
    }

    /** https://github.com/phantomyard/phantombot/pull/285: a start straight after taskkill meets the dying process. */
    @Test
    void aLaunchStraightAfterAKillStartsANewGame() {
        // At this speed the game outlives taskkill by half a second.
        start(SimSettings.defaults().withSpeed(2));
        Lease lease = Fixtures.lease(vm);
        for (int launch = 1; launch <= 3; launch++) {
            lease.launchGame();
            TestLab.await("the game", guest::gameRunning);
            lease.launched(vm.gameProcesses());
            assertThat(guest.launches()).isEqualTo(launch);
            assertThat(lease.stopGame()).isTrue();
            assertThat(guest.gameRunning()).isFalse();
        }
    }

    /** https://github.com/casablanque-code/cfzt/pull/22: "Running" is translated. */
    @ParameterizedTest
    @EnumSource(names = {"RUSSIAN", "POWERSHELL"})
    void tasksAndProcessesAreReadInAnyLanguageAndShell(Quirk quirk) {
        start(SimSettings.defaults().withHelper(HelperKind.WATCHING).withQuirks(Set.of(quirk)));
        assertThat(vm.tools().taskRunning("SOTSUI")).isFalse();
        for (int start = 0; start < 2; start++) {
            vm.tools().runTask("SOTSUI");
            assertThat(vm.tools().taskRunning("SOTSUI")).isTrue();
        }
        assertThat(vm.tools().describeTask("SOTSUI").contains("Running")).isEqualTo(quirk != Quirk.RUSSIAN);
        vm.tools().kill(9);
        assertThat(vm.gameProcesses()).isEmpty();
        guest.startGame();
        assertThat(vm.gameProcesses()).hasSize(1);
    }
}
