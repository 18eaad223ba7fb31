package sots.replayd.sim.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static sots.replayd.sim.rules.Rules.STOCK_CONTROL_WORD;

import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import sots.replayd.Samples;
import sots.replayd.save.Frame;
import sots.replayd.save.Item;
import sots.replayd.save.Leaf;
import sots.replayd.save.Save;
import sots.replayd.save.SaveReader;
import sots.replayd.save.SaveWriter;

class RulesTest {
    private static Save sample(String name) {
        return SaveReader.standard().read(name, Samples.bytes(name + ".sav"));
    }

    private static Save play(Save save) {
        return Rules.play(save, STOCK_CONTROL_WORD, 0);
    }

    private static List<Leaf> leaves(List<Item> items, List<Leaf> found) {
        for (Item item : items) {
            if (item instanceof Frame frame) {
                leaves(frame.children(), found);
            } else {
                found.add((Leaf) item);
            }
        }
        return found;
    }

    private static List<String> moved(Save a, Save b) {
        List<Leaf> left = leaves(a.items(), new ArrayList<>());
        List<Leaf> right = leaves(b.items(), new ArrayList<>());
        assertThat(left.size()).isEqualTo(right.size());
        return IntStream.range(0, left.size())
                .filter(i -> !left.get(i).equals(right.get(i)))
                .mapToObj(i -> left.get(i).tag())
                .toList();
    }

    private static List<Integer> fourByteValues(Save save, String tags) {
        return leaves(save.items(), new ArrayList<>()).stream()
                .filter(leaf -> leaf.isFourBytes() && leaf.tag().matches(tags))
                .map(Leaf::asInt)
                .toList();
    }

    @Test
    void loadingDoesWhatTheLabSawItDo() {
        assertThat(Rules.load(sample("turn2"))).isEqualTo(sample("turn2-resaved"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"turn1", "turn3-respelled", "turn3-awkward", "turn3-fleets-a", "late-game"})
    void playingOnGivesWhatReloadingGives(String name) {
        Save playedOn = sample(name);
        Save reloaded = playedOn;
        for (int turn = 0; turn < 6; turn++) {
            playedOn = play(playedOn);
            reloaded = play(Rules.load(SaveReader.standard().read(name, SaveWriter.gzip(reloaded))));
        }
        assertThat(playedOn.turn()).isEqualTo(sample(name).turn() + 6);
        assertThat(SaveWriter.inflated(playedOn)).isEqualTo(SaveWriter.inflated(reloaded));
    }

    @ParameterizedTest
    @ValueSource(strings = {"turn2", "turn3-respelled"})
    void anotherFleetOrderOnlyPermutesNewIds(String name) {
        Save before = sample(name);
        while (before.turn() % 3 != 2) {
            before = play(before);
        }
        Save a = play(before);
        Save b = Rules.play(before, STOCK_CONTROL_WORD, 7);
        var minted = new TreeSet<>(fourByteValues(a, "FltID"));
        fourByteValues(before, ".*").forEach(minted::remove);

        assertThat(minted).hasSizeBetween(2, 3).allMatch(id -> (id & 15) != 0);
        assertThat(moved(a, b)).contains("LocID", "ShipID", "Flt");
        assertThat(fourByteValues(b, ".*").stream().sorted().toList())
                .isEqualTo(fourByteValues(a, ".*").stream().sorted().toList());
        // In FleetIDs, before the fleet, in its ship and in its system.
        assertThat(fourByteValues(b, ".*").stream().filter(minted::contains)).hasSize(4 * minted.size());
    }

    @Test
    void fiveHundredTurnsBarelyGrowASave() {
        Save save = sample("turn1");
        int before = SaveWriter.inflated(save).length;
        for (int turn = 0; turn < 500; turn++) {
            save = play(save);
        }
        assertThat(SaveWriter.inflated(save).length).isBetween(before, before + 20_000);
    }

    @ParameterizedTest
    @CsvSource({"0x027f, ''", "0x137f, ''", "0x007f, Checksum PopC", "0x1a7f, . ."})
    void onlySinglePrecisionAndOtherRoundingMoveLeaves(String word, String tags) {
        Save before = sample("turn2");
        assertThat(String.join(" ", moved(play(before), Rules.play(before, Integer.decode(word), 0))))
                .isEqualTo(tags);
    }
}
