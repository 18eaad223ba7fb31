package sots.replayd.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static sots.replayd.sim.SimOperator.SAVES;
import static sots.replayd.sim.SimOperator.await;

import com.jcraft.jsch.ChannelSftp;
import com.jcraft.jsch.JSchException;
import com.jcraft.jsch.SftpException;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.FutureTask;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import sots.replayd.Samples;
import sots.replayd.save.Save;
import sots.replayd.save.SaveReader;
import sots.replayd.sim.SimOperator.Exited;
import sots.replayd.sim.rules.Rules;
import sots.replayd.store.Refusal;

@Timeout(60)
@Tag("lab")
class GuestTest {
    private static final String DLL = "/C:/SOTS/binkw32.dll";
    private static final String TRACE = "/C:/SOTS/shim.trace.jsonl";
    private static final String BAD_BUILD = """
            {"build": "b17", "hooks": ["A", "B"], "bugs": [
              {"hooks": ["B"], "turn": 2, "path": "/Sim/players/Player[32 \\"Fane Lao\\"]/Maint", "add": 1},
              {"hooks": ["B"], "turn": 3, "crash": true}]}""";

    private final Save turn1 = SaveReader.standard().read("turn1", Samples.bytes("turn1.sav"));
    private final Save turn2 = Rules.play(turn1, Rules.STOCK_CONTROL_WORD, 0);

    @TempDir
    Path dir;

    private SimLab lab;
    private SimOperator guest;

    private void start(SimSettings settings) throws Exception {
        lab = SimLab.start(dir.resolve("a lab"), settings);
        guest = new SimOperator(lab);
    }

    @AfterEach
    void stop() {
        guest.close();
        lab.close();
    }

    private Save save(String name) throws Exception {
        return SaveReader.standard().read(name, guest.get(SAVES + name));
    }

    private static void assertStatus(int status, ThrowingCallable call) {
        assertThatThrownBy(call)
                .isInstanceOfSatisfying(
                        SftpException.class, e -> assertThat(e.id).isEqualTo(status));
    }

    @ParameterizedTest
    @EnumSource(names = {"ONE_SHOT", "WATCHING"})
    void theLabsClickPathPlaysTurns(HelperKind helper) throws Exception {
        start(SimSettings.defaults().withHelper(helper));
        guest.load("turn1.sav");
        guest.endTurn();
        assertThat(save("(Autosave EndTurn).sav")).isEqualTo(Rules.load(turn1));
        assertThat(save("(Autosave).sav")).isEqualTo(turn2);
        guest.endTurn();
        guest.quit();
        assertThat(save("(Autosave Backup).sav")).isEqualTo(turn2);
        assertThat(save("(Autosave).sav").turn()).isEqualTo(3);
        assertThat(Files.readString(lab.config().resolveSibling("busy.json"))).contains("\"launches\":1,\"turns\":2");
    }

    @Test
    void filesInUseAreRefusedAsWindowsRefusesThem() throws Exception {
        start(SimSettings.defaults().withQuirks(Set.of(Quirk.STAT_LAGS)));
        guest.vm.startGame();
        assertStatus(4, () -> guest.put(DLL, "other"));
        assertStatus(3, () -> guest.sftp.rm(DLL));
        assertStatus(4, () -> guest.sftp.rename(TRACE, "/C:/SOTS/moved"));
        assertStatus(4, () -> guest.sftp.mkdir("/c:/sots/UI"));
        assertStatus(4, () -> guest.sftp.rename("/C:/SOTS/ui", "/C:/SOTS/SavedGames"));
        assertStatus(2, () -> guest.sftp.stat("/C:/SOTS/missing/file"));
        assertStatus(2, () -> guest.put("/C:/SOTS/missing/file", ""));
        guest.sftp.rename(DLL, "/C:/SOTS/old.dll");
        guest.put(DLL, "other");
        assertStatus(3, () -> guest.sftp.rm("/C:/SOTS/OLD.DLL"));
        assertThat(guest.sftp.stat(TRACE).getSize()).isZero();
        assertThat(guest.text(TRACE)).contains("lab-good", "exe_sha256", "Shim::SelfTest::Fill");

        guest.vm.stopGame();
        guest.sftp.rm("/C:/SOTS/OLD.DLL");
        guest.sftp.put(new ByteArrayInputStream(new byte[] {'!'}), DLL, ChannelSftp.APPEND);
        try (InputStream tail = guest.sftp.get(DLL, null, 3L)) {
            assertThat(tail).hasContent("er!");
        }
        guest.sftp.rename("/C:/SOTS/ui", "/C:/SOTS/aside");
        assertThat(guest.sftp.ls("/C:/SOTS/aside"))
                .anyMatch(entry -> entry.getFilename().equals("cmd.txt"));
        assertThat(guest.sftp.realpath("/C:/../../sots")).isEqualTo("/C:/SOTS");
        assertThat(guest.sftp.stat(TRACE).getSize()).isPositive();
    }

    @Test
    void anOpenDownloadCostsTheGameItsAutosave() throws Exception {
        start(SimSettings.defaults());
        guest.load("turn1.sav");
        guest.endTurn();
        InputStream download = SimOperator.sftp(guest.session).get(SAVES + "(Autosave).sav");
        guest.endTurn();
        download.close();
        assertThat(guest.vm.turnsPlayed()).isEqualTo(2);
        assertThat(save("(Autosave).sav").turn()).isEqualTo(2);
    }

    @Test
    void toolsAnswerInTheSitesLanguageAndShell() throws Exception {
        start(SimSettings.defaults()
                .withHelper(HelperKind.WATCHING)
                .withQuirks(Set.of(Quirk.RUSSIAN, Quirk.POWERSHELL)));
        String query = "schtasks /Query /TN \"SOTSUI\" /V /FO CSV /NH";
        assertThat(guest.exec(query).text().split(",", -1)[6]).isEqualTo("\"267011\"");
        guest.exec("schtasks /Run /TN SOTSUI");
        assertThat(guest.exec("schtasks /Run /TN SOTSUI").text()).contains("уже выполняется");
        assertThat(guest.exec(query).text().split(",", -1)[6]).isEqualTo("\"-2147020576\"");
        assertThat(guest.exec("taskkill /F /PID 9").code()).isEqualTo(1);
        guest.vm.startGame();
        assertThat(guest.exec("tasklist /FO CSV /NH").text()).contains("\"Sword of the Stars.exe\",\"4152\"");
        assertThat(guest.exec("taskkill /F /PID 4152")).extracting(Exited::code).isEqualTo(0);
        await(() -> !guest.vm.gameRunning());
    }

    @Test
    void theBundledHelperAcknowledgesEachBatchAndAnEarlyClickLeadsToCredits() throws Exception {
        start(SimSettings.defaults().withHelper(HelperKind.BUNDLED));
        Path ack = guest.vm.disk().resolve("SOTS/ui/replayd-ack.txt");
        guest.put("/C:/SOTS/ui/replayd-batch.txt", "batch 7\r\nfg\r\nend 7\r\n");
        await(() -> Files.exists(ack) && Files.readString(ack).startsWith("7 error fg"));
        guest.vm.strike(Fault.SLOW_MENU, 41, 1);
        guest.vm.startGame();
        guest.put("/C:/SOTS/ui/replayd-batch.txt", "batch 8\r\nfg\r\nclick 512 536\r\nend 8\r\n");
        await(() -> guest.shows("BACK"));
        assertThat(ack).hasContent("8 ok");
    }

    @Test
    void aBugShowsInTheTraceWhenComparedAndInTheGameWhenReplaced() throws Exception {
        start(SimSettings.defaults());
        guest.put(DLL, BAD_BUILD);
        guest.put("/C:/SOTS/shim.cfg", "hooks=compare # all\r\ntrace.flush=never\r\nfpu.force=0x027f\r\n");
        guest.load("turn1.sav");
        guest.endTurn();
        assertThat(save("(Autosave).sav")).isEqualTo(turn2);
        assertThat(guest.text(TRACE).lines())
                .filteredOn(line -> line.contains("\"hook\":\"B\""))
                .singleElement()
                .asString()
                .contains("\"diverged\":true", "0x027f");
        assertThat(guest.text("/C:/SOTS/shim.log")).contains("config: trace.flush=never rejected");

        guest.vm.stopGame();
        guest.put("/C:/SOTS/shim.cfg", "hook.B=replace");
        guest.load("turn1.sav");
        guest.endTurn();
        assertThat(save("(Autosave).sav")).isNotEqualTo(turn2);
        guest.click("END TURN", 100, 714);
        await(() -> !guest.vm.gameRunning());
        assertThat(guest.text(TRACE)).containsOnlyOnce("\"hook\":\"B\"");
    }

    @Test
    void aTraceThatCannotBeOpenedTurnsEveryHookOff() throws Exception {
        start(SimSettings.defaults());
        guest.put(DLL, BAD_BUILD);
        guest.put("/C:/SOTS/shim.cfg", "hooks=replace\ntrace.path=C:\\missing\\trace.jsonl");
        guest.load("turn1.sav");
        guest.endTurn();
        assertThat(save("(Autosave).sav")).isEqualTo(turn2);
        assertThat(guest.text("/C:/SOTS/shim.log")).contains("selftest: mode=off");
    }

    @ParameterizedTest
    @EnumSource(names = {"DOUBLE_END_TURN", "STRAY_CLICK", "STALE_AUTOSAVE", "TORN_SAVE", "NOISY_TURN"})
    void anOrderedFaultSpoilsOneAttempt(Fault fault) throws Exception {
        start(SimSettings.defaults());
        guest.vm.strike(fault, 2, 1);
        guest.load("turn1.sav");
        guest.endTurn();
        await(() -> guest.vm.turnsPlayed() > 0 && guest.shows("END TURN"));
        byte[] spoilt = guest.get(SAVES + "(Autosave).sav");
        guest.quit();
        guest.load("turn1.sav");
        guest.endTurn();
        assertThat(save("(Autosave).sav")).isEqualTo(turn2);
        assertThat(guest.get(SAVES + "(Autosave).sav")).isNotEqualTo(spoilt);
        assertThat(guest.vm.struck()).isEqualTo(Map.of(fault, 1));
    }

    @Test
    void aPopupHoldsTheTurnUntilItIsAnswered() throws Exception {
        start(SimSettings.defaults().withPopupAtTurn(2));
        guest.load("turn1.sav");
        guest.click("END TURN", 100, 714);
        assertThat(guest.vm.turnsPlayed()).isZero();
        guest.click("OK", 512, 430);
        await(() -> guest.shows("END TURN"));
        assertThat(save("(Autosave).sav")).isEqualTo(turn2);
    }

    @Test
    void aStalledRequestEndsOnlyWithItsConnection() throws Exception {
        start(SimSettings.defaults());
        guest.vm.ssh().stall();
        var stalled = new FutureTask<>(() -> guest.sftp.stat(DLL));
        var client = new Thread(stalled);
        client.start();
        await(() -> client.getState() == Thread.State.TIMED_WAITING);
        assertThat(guest.exec("echo alive").text()).isEqualTo("alive\r\n");
        guest.vm.setReachable(false);
        assertThatThrownBy(stalled::get).hasCauseInstanceOf(SftpException.class);
        assertThatThrownBy(() -> new SimOperator(lab)).isInstanceOf(JSchException.class);
        guest.vm.setReachable(true);
        guest = new SimOperator(lab);
        assertThat(guest.text(DLL)).contains("lab-good");
    }

    @Test
    void aLabStartedAgainKeepsItsKeysDisksAndPorts() throws Exception {
        start(SimSettings.defaults());
        guest.put(DLL, "mine");
        Path knownHosts = lab.config().resolveSibling("known_hosts");
        String before = Files.readString(knownHosts);
        assertThatThrownBy(() -> start(SimSettings.defaults())).isInstanceOf(Refusal.class);
        stop();
        start(SimSettings.defaults());
        assertThat(knownHosts).hasContent(before);
        assertThat(guest.text(DLL)).isEqualTo("mine");
    }
}
