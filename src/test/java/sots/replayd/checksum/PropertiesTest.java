package sots.replayd.checksum;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Assume;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import sots.replayd.save.BadSave;
import sots.replayd.save.Frame;
import sots.replayd.save.Item;
import sots.replayd.save.Leaf;
import sots.replayd.save.Save;
import sots.replayd.save.SaveReader;
import sots.replayd.save.SaveWriter;
import sots.replayd.save.Trees;

// A tree has more edge cases than there are tries.
@PropertyDefaults(edgeCases = EdgeCasesMode.NONE)
class PropertiesTest {
    @Provide
    Arbitrary<Save> saves() {
        return Trees.unhinted();
    }

    @Property(seed = "1", tries = 500)
    void anyTreeIsReadBackWithItsBytesAndItsShape(@ForAll("saves") Save save) {
        Save read = SaveReader.standard().read("x", SaveWriter.gzip(save));

        assertThat(SaveWriter.inflated(read)).isEqualTo(SaveWriter.inflated(save));
        assertThat(leafPaths("", read.items())).isEqualTo(leafPaths("", save.items()));
    }

    @Property(seed = "2", tries = 40)
    void anyChangedByteIsRefusedOrChangesTheRootASubsystemAndTheDiff(
            @ForAll("saves") Save generated, @ForAll @IntRange(min = 1, max = 255) int flip) {
        byte[] stream = SaveWriter.inflated(withFoldings(generated));
        StateTree before = tree(SaveReader.standard().read("x", stream));
        for (int at = 0; at < stream.length; at++) {
            byte[] changed = stream.clone();
            changed[at] ^= (byte) flip;
            try {
                StateTree after = tree(SaveReader.standard().read("x", changed));
                assertThat(after.root()).isNotEqualTo(before.root());
                assertThat(after.subsystems()).isNotEqualTo(before.subsystems());
                assertThat(Diff.between(before, after)).isNotEmpty();
            } catch (BadSave refusal) {
                assertThat(refusal).hasMessageContaining("offset 0x").hasMessageNotContaining("rebuild");
            }
        }
    }

    @Property(seed = "3", tries = 300)
    void aPlantedEditIsReportedAtItsPathAndNowhereElse(
            @ForAll("saves") Save generated, @ForAll @IntRange(max = 1000) int choice) {
        Save save = Trees.reread(withFoldings(generated));
        List<String> paths = leafPaths("/Sim/fleets/Flt[34 \"a/b\"]", generated.items());
        Assume.that(!paths.isEmpty());
        String path = paths.get(choice % paths.size());

        Save edited = Trees.reread(
                Edits.leaf(save, path, leaf -> Leaf.ofText(leaf.tag(), "a planted edit, too long to be generated")));

        assertThat(Diff.between(tree(save), tree(edited)))
                .extracting(difference -> difference.path().toString())
                .containsExactly(path);
    }

    private static Save withFoldings(Save generated) {
        List<Item> fleet = new ArrayList<>(generated.items());
        fleet.add(Leaf.ofText("FtName", "a/b"));
        return Trees.save(Trees.frame(
                "Sim",
                Leaf.ofInt("FleetIDs", 1),
                Leaf.ofInt(".", 34),
                Leaf.ofInt("FltID", 34),
                new Frame("Flt", fleet)));
    }

    /** Works paths out apart from the product's own labelling. */
    private static List<String> leafPaths(String parent, List<Item> items) {
        List<String> tags = items.stream().map(Item::tag).toList();
        List<String> paths = new ArrayList<>();
        for (int i = 0; i < items.size(); i++) {
            String tag = tags.get(i);
            String ordinal = "[" + Collections.frequency(tags.subList(0, i), tag) + "]";
            String path = parent + "/" + tag + (Collections.frequency(tags, tag) > 1 ? ordinal : "");
            paths.addAll(items.get(i) instanceof Frame frame ? leafPaths(path, frame.children()) : List.of(path));
        }
        return paths;
    }

    private static StateTree tree(Save save) {
        return StateTree.of(save, Policy.STRICT);
    }
}
