package sots.replayd.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static sots.replayd.sim.SimOperator.SAVES;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import sots.replayd.Samples;
import sots.replayd.checksum.Edits;
import sots.replayd.save.Save;
import sots.replayd.save.SaveReader;
import sots.replayd.sim.rules.Rules;

@Timeout(60)
@Tag("lab")
class LoadingTest {
    private final Save turn1 = SaveReader.standard().read("turn1", Samples.bytes("turn1.sav"));
    private final Save turn2 = play(turn1);

    @TempDir
    Path dir;

    private SimLab lab;
    private SimOperator guest;

    private static Save play(Save save) {
        return Rules.play(save, Rules.STOCK_CONTROL_WORD, 0);
    }

    private void start(SimSettings settings) throws Exception {
        lab = SimLab.start(dir, settings);
        guest = new SimOperator(lab);
    }

    private Save endTurn() throws Exception {
        guest.endTurn();
        return SaveReader.standard().read("after", guest.get(SAVES + "(Autosave).sav"));
    }

    private Save preTurn() throws Exception {
        return SaveReader.standard().read("before", guest.get(SAVES + "(Autosave EndTurn).sav"));
    }

    @AfterEach
    void stop() {
        guest.close();
        lab.close();
    }

    @Test
    void aGameCanDifferOnlyWhenItIsPlayedOn() throws Exception {
        start(SimSettings.defaults().withPlayedOnDiffersAt(2));
        guest.load("turn1.sav");
        assertThat(endTurn()).isEqualTo(turn2);
        assertThat(endTurn()).isEqualTo(Rules.spend(play(turn2), 7));
        assertThat(preTurn()).isEqualTo(turn2);
    }

    @Test
    void aGameCanDifferOnlyJustAfterItsSecondLoad() throws Exception {
        start(SimSettings.defaults().withSecondLoadDiffersAt(2).withPlayedOnDiffersAt(4));
        guest.load("turn1.sav");
        assertThat(endTurn()).isEqualTo(turn2);
        guest.quit();
        guest.load("turn1.sav");
        Save other = endTurn();
        assertThat(other).isEqualTo(Rules.spend(turn2, 11));
        assertThat(preTurn()).isEqualTo(Rules.load(turn1));
        assertThat(endTurn()).isEqualTo(play(other));
        guest.vm.stopGame();
        guest.load("turn1.sav");
        assertThat(endTurn()).isEqualTo(turn2);
    }

    @Test
    void aBugInALoadShowsOnlyInTheResultOfTheTurnThatWasLoaded() throws Exception {
        start(SimSettings.defaults());
        guest.put("/C:/SOTS/shim.cfg", "hooks=replace");
        guest.put("/C:/SOTS/binkw32.dll", """
                {"loadHooks": ["L"], "bugs": [
                  {"hooks": ["L"], "onLoad": true, "turn": 2, "path": "/Summary/Checksum", "add": 1},
                  {"hooks": ["L"], "onLoad": true, "turn": 3, "crash": true}]}""");
        guest.load("turn1.sav");
        Save wrong = endTurn();
        assertThat(wrong).isEqualTo(Edits.leaf(turn2, "/Summary/Checksum", leaf -> leaf.withInt(leaf.asInt() + 1)));
        assertThat(preTurn()).isEqualTo(Rules.load(turn1));
        assertThat(endTurn()).isEqualTo(play(wrong));
    }
}
