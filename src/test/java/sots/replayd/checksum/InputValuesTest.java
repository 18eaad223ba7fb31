package sots.replayd.checksum;

import static org.assertj.core.api.Assertions.assertThat;
import static sots.replayd.save.Trees.frame;
import static sots.replayd.save.Trees.save;

import java.util.List;
import org.junit.jupiter.api.Test;
import sots.replayd.Samples;
import sots.replayd.save.Item;
import sots.replayd.save.Leaf;
import sots.replayd.save.Save;
import sots.replayd.save.SaveReader;

class InputValuesTest {
    @Test
    void theValuesOfASaveAreThoseThatItsDiffPrints() {
        Save turn2 = SaveReader.standard().read("turn2.sav", Samples.bytes("turn2.sav"));
        Save turn3 = SaveReader.standard().read("turn3.sav", Samples.bytes("turn3.sav"));
        InputValues values = new InputValues(turn2);

        assertThat(diff(turn3, turn2))
                .hasSizeGreaterThan(10)
                .allSatisfy(
                        difference -> assertThat(values.at(difference.path())).isEqualTo(difference.b()));
    }

    @Test
    void theInputMayHaveOtherNamesAndOtherCountsOfSiblings() {
        InputValues values = new InputValues(fleet("old", n("p", 1), n("q", 2), n("q", 3), n("Pwd", 4)));
        Save expected = fleet("new", n("p", 5), n("p", 5), n("q", 5), n("Pwd", 5), n("r", 5));
        Save actual = fleet("new", n("p", 6), n("p", 6), n("q", 6), n("Pwd", 6), n("r", 6));

        assertThat(diff(expected, actual))
                .map(difference -> values.at(difference.path()))
                .containsExactly("1", null, "2", "<hidden>", null);
    }

    private static Item n(String tag, int value) {
        return Leaf.ofInt(tag, value);
    }

    private static Save fleet(String name, Item... fields) {
        return save(n("FltID", 7), frame("Flt", Leaf.ofText("FtName", name), frame("in", fields)));
    }

    private static List<Difference> diff(Save a, Save b) {
        return Diff.between(StateTree.of(a, Policy.STRICT), StateTree.of(b, Policy.STRICT));
    }
}
