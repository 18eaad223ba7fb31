package sots.replayd.checksum;

import static org.assertj.core.api.Assertions.assertThat;
import static sots.replayd.save.Trees.frame;
import static sots.replayd.save.Trees.save;

import java.util.List;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import sots.replayd.checksum.TreePath.FieldLabel;
import sots.replayd.checksum.TreePath.NameLabel;
import sots.replayd.checksum.TreePath.ObjectLabel;
import sots.replayd.checksum.TreePath.Segment;
import sots.replayd.save.Item;
import sots.replayd.save.Leaf;
import sots.replayd.save.Save;

class TreePathTest {
    @Test
    void aPathHasOneTypedSegmentForEachLevel() {
        TreePath path = pathOfChange("Fane Lao");

        assertThat(path.segments())
                .containsExactly(
                        new Segment(new NameLabel("Sim"), OptionalInt.empty()),
                        new Segment(new NameLabel("players"), OptionalInt.empty()),
                        new Segment(new ObjectLabel("Player", 32, "Fane Lao"), OptionalInt.empty()),
                        new Segment(new FieldLabel("EvTurn", 3), OptionalInt.empty()),
                        new Segment(new NameLabel("n"), OptionalInt.of(1)));
        assertThat(path).hasToString("/Sim/players/Player[32 \"Fane Lao\"]/.[EvTurn=3]/n[1]");
    }

    @Test
    void anObjectHasTheSameKeyWhateverItsName() {
        for (String name : List.of("Fane Lao", "", "a/b\"]/c", "x".repeat(500))) {
            assertThat(pathOfChange(name).segments())
                    .extracting(segment -> segment.label().key())
                    .containsExactly("Sim", "players", "Player[32]", ".[EvTurn=3]", "n");
        }
    }

    @Test
    void aNameIsPrintedEvenIfEmptyAndIsCutIfLong() {
        assertThat(pathOfChange("").segments().get(2)).hasToString("Player[32 \"\"]");
        assertThat(pathOfChange("x".repeat(118)).segments().get(2))
                .hasToString("Player[32 \"" + "x".repeat(118) + "\"]");
        assertThat(pathOfChange("x".repeat(500)).segments().get(2))
                .hasToString("Player[32 \"" + "x".repeat(119) + "...\"]");
    }

    @Test
    void aChangeOfOrderAtTheTopHasNoSegments() {
        Item a = Leaf.ofInt("a", 1);
        Item b = Leaf.ofInt("b", 2);

        assertThat(onlyPath(save(a, b), save(b, a))).isEqualTo(TreePath.TOP).hasToString("/");
    }

    private static TreePath pathOfChange(String playerName) {
        return onlyPath(game(playerName, 1), game(playerName, 2));
    }

    private static Save game(String playerName, int value) {
        Item event = frame(".", Leaf.ofInt("EvTurn", 3), Leaf.ofInt("n", 0), Leaf.ofInt("n", value));
        return save(
                frame("Sim", Leaf.ofInt("PlayerID", 32), frame("Player", Leaf.ofText("PlryName", playerName), event)));
    }

    private static TreePath onlyPath(Save a, Save b) {
        List<Difference> found = Diff.between(StateTree.of(a, Policy.STRICT), StateTree.of(b, Policy.STRICT));
        assertThat(found).hasSize(1);
        return found.getFirst().path();
    }
}
