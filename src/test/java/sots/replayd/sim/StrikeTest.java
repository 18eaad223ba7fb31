package sots.replayd.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static sots.replayd.sim.SimOperator.SAVES;
import static sots.replayd.sim.SimOperator.await;

import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(60)
@Tag("lab")
class StrikeTest {
    private static final String AUTOSAVE = SAVES + "(Autosave).sav";

    @TempDir
    Path dir;

    private SimLab lab;
    private SimOperator guest;

    private void loadToBeStruckBy(Fault fault, Quirk... quirks) throws Exception {
        lab = SimLab.start(dir, SimSettings.defaults().withQuirks(Set.of(quirks)));
        guest = new SimOperator(lab);
        guest.vm.strike(fault, 3, 1);
        guest.load("turn2.sav");
    }

    /** Without the helper, whose connection the fault may cut. */
    private void pressEndTurn() {
        guest.vm.desktop().click(100, 714);
    }

    @AfterEach
    void stop() {
        guest.close();
        lab.close();
    }

    @ParameterizedTest
    @EnumSource(names = {"LOST_CLICK", "LOST_FOCUS"})
    void aLostEndTurnPlaysNothing(Fault fault) throws Exception {
        loadToBeStruckBy(fault);
        pressEndTurn();
        await(() -> guest.vm.struck().containsKey(fault));
        guest.quit();
        assertThat(guest.vm.turnsPlayed()).isZero();
    }

    @Test
    void aLateClickStillLands() throws Exception {
        loadToBeStruckBy(Fault.LATE_CLICK);
        pressEndTurn();
        await(() -> guest.vm.turnsPlayed() == 1);
        assertThat(guest.vm.struck()).isEqualTo(Map.of(Fault.LATE_CLICK, 1));
    }

    @Test
    void aLockedAutosaveCanBeSeenButNotOpened() throws Exception {
        loadToBeStruckBy(Fault.LOCKED_FILE);
        guest.endTurn();
        assertThat(guest.sftp.stat(AUTOSAVE).getSize()).isPositive();
        assertThatThrownBy(() -> guest.get(AUTOSAVE)).hasMessageContaining("Failure");
        guest.vm.stopGame();
        assertThat(guest.get(AUTOSAVE)).isNotEmpty();
    }

    @Test
    void aDroppedConnectionLetsGoOfItsFiles() throws Exception {
        loadToBeStruckBy(Fault.SSH_DROP);
        guest.sftp.get(SAVES + "in.sav");
        pressEndTurn();
        await(() -> !guest.session.isConnected());
        guest = new SimOperator(lab);
        await(() -> catchThrowable(() -> guest.sftp.rm(SAVES + "in.sav")) == null);
        assertThat(guest.vm.disk().resolve("SOTS/SavedGames/in.sav")).doesNotExist();
    }

    @Test
    void aCrashedGameCanStayListedUntilItIsKilled() throws Exception {
        loadToBeStruckBy(Fault.CRASH, Quirk.CRASH_DIALOG);
        pressEndTurn();
        await(() -> guest.shows("THE GAME HAS STOPPED WORKING"));
        assertThat(guest.exec("taskkill /F /IM \"Sword of the Stars.exe\"").code())
                .isZero();
        await(() -> !guest.vm.gameRunning());
        assertThat(guest.vm.turnsPlayed()).isZero();
    }

    @Test
    void fleetOrderLastsAsLongAsItsProcess() throws Exception {
        loadToBeStruckBy(Fault.FLEET_ORDER);
        guest.endTurn();
        byte[] struck = guest.get(AUTOSAVE);
        guest.quit();
        guest.load("turn2.sav");
        guest.endTurn();
        assertThat(guest.get(AUTOSAVE)).isEqualTo(struck);
        guest.vm.stopGame();
        guest.load("turn2.sav");
        guest.endTurn();
        assertThat(guest.get(AUTOSAVE)).isNotEqualTo(struck);
    }
}
