package sots.replayd.checksum;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static sots.replayd.save.Trees.frame;
import static sots.replayd.save.Trees.save;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import sots.replayd.save.Item;
import sots.replayd.save.Leaf;
import sots.replayd.save.Save;
import sots.replayd.save.SaveReader;
import sots.replayd.save.SaveWriter;
import sots.replayd.store.Refusal;

class StateTreeTest {
    private static final Policy CANONICAL = new Policy(Policy.Floats.CANONICAL, Policy.Mask.NONE);

    /** The expected root was worked out with Python's hashlib. */
    @Test
    void aRootIsBlake2bOfLengthPrefixedParts() {
        Digest root = root(save(frame("Summary", Leaf.ofInt("Turn", 3))), Policy.STRICT);

        assertThat(root).hasToString("686fa59f41b3e9f59a8981b3abfed6e6").isEqualTo(Digest.parse(root.toString()));
    }

    @Test
    void theBoundsOfAnInnerFrameArePartOfTheRoot() {
        Leaf leaf = Leaf.ofInt("q", 3);

        assertThat(Stream.of(frame("A", frame("B", leaf)), frame("A", frame("B"), leaf), frame("A", leaf, frame("B")))
                        .map(outer -> root(save(outer), Policy.STRICT)))
                .doesNotHaveDuplicates();
    }

    @Test
    void textThatIsNoDigestIsRefused() {
        assertThatThrownBy(() -> Digest.parse("g".repeat(32))).isInstanceOf(Refusal.class);
    }

    @Test
    void eachPolicyHasItsOwnRoot() {
        Save save = save(frame("Sim"));

        assertThat(List.of(root(save, Policy.STRICT), root(save, Policy.RESAVE), root(save, CANONICAL)))
                .doesNotHaveDuplicates();
    }

    @Test
    void theMaskLeavesNamesakesElsewhereAloneAndSaysThatItMatchedNothing() {
        Save a = save(frame("Sim", Leaf.ofInt("Checksum", 1), frame("Sys", Leaf.ofInt("Status", 4))));
        Save b = save(frame("Sim", Leaf.ofInt("Checksum", 2), frame("Sys", Leaf.ofInt("Status", 0))));

        assertThat(Diff.between(StateTree.of(a, Policy.RESAVE), StateTree.of(b, Policy.RESAVE)))
                .hasSize(2);
        assertThat(StateTree.of(a, Policy.RESAVE).maskAudit()).contains("matched NOTHING");
    }

    @Test
    void canonicalMergesTheTruesOfAHintedBool() {
        Save one = save(Leaf.ofBool("IsPlay", true));
        byte[] stream = SaveWriter.inflated(one);
        stream[10] = 2;
        Save two = SaveReader.standard().read("x", stream);

        assertThat(root(two, CANONICAL)).isEqualTo(root(one, CANONICAL));
        assertThat(root(two, Policy.STRICT)).isNotEqualTo(root(one, Policy.STRICT));
    }

    @Test
    void swappingTwoSubsystemsChangesASubsystem() {
        assertThat(StateTree.of(save(frame("A"), frame("B")), Policy.STRICT).subsystems())
                .isNotEqualTo(StateTree.of(save(frame("B"), frame("A")), Policy.STRICT)
                        .subsystems());
    }

    @Test
    void subsystemsStayFewAndStillCoverASaveOfManyFrames() {
        Save save = new Save(IntStream.range(0, 500)
                .<Item>mapToObj(number -> frame("F" + number, Leaf.ofInt("n", 0)))
                .toList());
        Save edited = Edits.leaf(save, "/F499/n", leaf -> leaf.withInt(1));

        assertThat(StateTree.of(save, Policy.STRICT).subsystems())
                .hasSizeLessThanOrEqualTo(50)
                .isNotEqualTo(StateTree.of(edited, Policy.STRICT).subsystems());
    }

    private static Digest root(Save save, Policy policy) {
        return StateTree.of(save, policy).root();
    }
}
