package sots.replayd.checksum;

import static org.assertj.core.api.Assertions.assertThat;
import static sots.replayd.save.Trees.frame;
import static sots.replayd.save.Trees.save;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import sots.replayd.save.Frame;
import sots.replayd.save.Item;
import sots.replayd.save.Leaf;

class PathPatternTest {
    @Test
    void aPrintedPathMatchesItselfAndNothingElse() {
        List<Item> items = new ArrayList<>();
        List<String> names = new ArrayList<>(List.of("", "*", "/**/", "a\"]/n", "\\", "it's\n", "é # [1]"));
        // These are cut in the middle of an escape, and just after one.
        names.addAll(List.of("\"".repeat(200), "x" + "\\".repeat(200)));
        for (int i = 0; i < names.size(); i++) {
            items.add(Leaf.ofInt("FltID", i % 7 - 1));
            items.add(frame("Flt", Leaf.ofText("FtName", names.get(i)), Leaf.ofInt("n", 0)));
        }
        for (String tag : List.of(".", ".", "n", "n", "n[1]", "*", "**", "a/b", "\\", "[]", "IDs[]", "IDs[]", "\"")) {
            items.add(frame(tag, Leaf.ofInt("n", 0)));
        }
        for (int turn : List.of(0, 1, 1, -1)) {
            items.add(frame(".", Leaf.ofInt("EvTurn", turn)));
        }
        List<TreePath> paths = paths(TreePath.TOP, Folding.of(new Frame("top", items)));

        assertThat(paths).hasSizeGreaterThan(60).allSatisfy(path -> {
            assertThat(paths)
                    .filteredOn(PathPattern.parse(path.toString())::matches)
                    .containsExactly(path);
            assertThat(paths)
                    .filteredOn(PathPattern.parse(path.field())::matches)
                    .contains(path);
        });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /fleets/Flt[1 "renamed"] | /fleets/Flt[1]
            /fleets/Flt[*]           | /fleets/Flt[1] /fleets/Flt[12]
            /fleets/Flt              |
            /n[*]                    | /n[0] /n[1]
            /n                       |
            /**/n[0]                 | /fleets/Flt[1]/n /n[0]
            /*/*/n                   | /fleets/Flt[1]/n
            /fleets/**               | /fleets/Flt[1] /fleets/Flt[1]/n /fleets/Flt[12]
            /.[*]                    | /.[EvTurn=3] /.
            /.[EvTurn=*]             | /.[EvTurn=3]
            /.[3]                    |
            """)
    void wildcardsStandForSegmentsIdsAndOrdinals(String pattern, String expected) {
        Item n = Leaf.ofInt("n", 0);
        List<Node> nodes = Folding.of(save(
                Leaf.ofInt("FltID", 1),
                frame("Flt", n),
                Leaf.ofInt("FltID", 12),
                frame("Flt"),
                n,
                n,
                frame(".", Leaf.ofInt("EvTurn", 3)),
                frame(".")));

        assertThat(paths(TreePath.TOP, nodes))
                .filteredOn(PathPattern.parse(pattern)::matches)
                .map(TreePath::toString)
                .containsExactly(expected == null ? new String[0] : expected.split(" ", -1));
    }

    @Test
    void aPatternThatWouldNeverEndIfEveryWayWereTriedIsAnswered() {
        TreePath a = paths(TreePath.TOP, Folding.of(save(frame("a")))).get(1);
        TreePath deep = new TreePath(Collections.nCopies(200, a.segments().getFirst()));

        assertThat(PathPattern.parse("/**/a".repeat(100) + "/b").matches(deep)).isFalse();
        assertThat(PathPattern.parse("/**/a".repeat(100)).matches(deep)).isTrue();
    }

    private static List<TreePath> paths(TreePath parent, List<Node> nodes) {
        List<TreePath> paths = new ArrayList<>(List.of(parent));
        Siblings siblings = new Siblings(nodes);
        for (Siblings.Child child : siblings.children()) {
            paths.addAll(
                    paths(parent.child(siblings.segment(child)), child.node().children()));
        }
        return paths;
    }
}
