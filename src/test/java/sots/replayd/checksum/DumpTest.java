package sots.replayd.checksum;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static sots.replayd.save.Trees.frame;
import static sots.replayd.save.Trees.save;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import sots.replayd.Samples;
import sots.replayd.checksum.Dump.Line;
import sots.replayd.save.Leaf;
import sots.replayd.save.Save;
import sots.replayd.save.SaveReader;
import sots.replayd.store.Refusal;

class DumpTest {
    private static final Save TURN3 = SaveReader.standard().read("turn3.sav", Samples.bytes("turn3.sav"));
    private static final String PLAYER = "/Sim/players/Player[32 \"a/b\"]";
    private static final Save SMALL = save(frame(
            "Sim",
            Leaf.ofInt("PlayerIDs", 1),
            Leaf.ofInt(".", 32),
            Leaf.ofInt("PlayerID", 32),
            frame(
                    "Player",
                    Leaf.ofText("PlryName", "a/b"),
                    Leaf.ofText("pswd", "hunter2"),
                    Leaf.ofFloat("q", 1.5f),
                    frame("q"))));

    @Test
    void thereIsALineForEachLeafIdListAndEmptyFrame() {
        assertThat(Dump.of(SMALL, "/"))
                .containsExactly(
                        new Line("/Sim/PlayerIDs[]", "ids", "[32]"),
                        new Line(PLAYER + "/PlryName", "str", "'a/b'"),
                        new Line(PLAYER + "/pswd", "str", "<hidden>"),
                        new Line(PLAYER + "/q[0]", "f32", "1.5"),
                        new Line(PLAYER + "/q[1]", "frame", "<0 item(s)>"));
    }

    @ParameterizedTest
    @ValueSource(strings = {PLAYER, PLAYER + "/", "/Sim/players/Player[32]", "Sim/players/", "/Sim[0]/players"})
    void aPathMayBeWrittenInShort(String path) {
        assertThat(Dump.of(SMALL, path)).isEqualTo(Dump.of(SMALL, "/").subList(1, 5));
    }

    @Test
    void anUnknownPathIsRefusedWithWhatIsThere() {
        assertRefused("/Sim/players/Player[32]/q", PLAYER + " has PlryName, pswd, q[0..1]");
        assertRefused("/Sim/players/Player[3]", "/Sim/players has Player[32 \"a/b\"]");
        assertRefused("/sim", "/ has Sim");
        assertRefused("/Sim/PlayerIDs[]/x", "/Sim/PlayerIDs[] has nothing below it");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/Sim/players/*", "**/Player[*]/**", "Sim/*/*/*", "/Sim/players/Player[32 \"renamed\"]"})
    void aPatternGivesEachLeafAtOrBelowItsMatchesOnce(String pattern) {
        assertThat(Dump.of(SMALL, pattern)).isEqualTo(Dump.of(SMALL, "/").subList(1, 5));
    }

    @Test
    void aPatternThatMatchesNothingOrIsMalformedIsRefused() {
        assertRefused("/Sim/players/*/Maint", "/Sim/players has Player[32 \"a/b\"]");
        assertRefused("/Sim/players/Player[32", "/Sim/players has Player[32 \"a/b\"]");
        assertThatThrownBy(() -> Dump.of(SMALL, "/Sim/play*")).hasMessageContaining("from \"play*\" on");
    }

    @Test
    void everyPathOfADiffCanBeDumped() {
        Save turn2 = SaveReader.standard().read("turn2.sav", Samples.bytes("turn2.sav"));

        assertThat(Diff.between(tree(turn2), tree(TURN3)))
                .filteredOn(difference -> difference.a() != null && difference.b() != null)
                .hasSizeGreaterThan(10)
                .allSatisfy(difference -> assertThat(
                                Dump.of(TURN3, difference.path().toString()))
                        .extracting(Line::value)
                        .containsExactly(difference.b()));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "TechTree",
                "spy2",
                "civr",
                "comms",
                "Ojvs",
                "Attrib",
                "sprjs",
                "SvSctOb",
                "trdmgr",
                "spymgr",
                "CD[1]"
            })
    void aChangeInAFrameThatTheLabsToolLeavesOpaqueIsNamedToTheField(String frame) {
        List<String> fields = Dump.of(TURN3, "/").stream()
                .filter(line -> line.kind().equals("i32") && line.path().contains("/" + frame + "/"))
                .map(Line::path)
                .toList();
        String field = fields.getLast();

        Save edited = Edits.leaf(TURN3, field, leaf -> leaf.withInt(leaf.asInt() + 1));

        assertThat(Diff.between(tree(TURN3), tree(edited)))
                .extracting(difference -> difference.path().toString())
                .containsExactly(field);
    }

    @Test
    void anEndlessNameIsCutInPathsAndWholeInItsLeaf() {
        String name = "x".repeat(100_000);
        Save save = save(Leaf.ofInt("FltID", 1), frame("Flt", Leaf.ofText("FtName", name)));

        Line line = Dump.of(save, "/").getFirst();

        assertThat(line.path()).hasSizeLessThan(200).endsWith("x...\"]/FtName");
        assertThat(line.value()).contains(name);
        assertThat(Dump.of(save, line.path())).containsExactly(line);
    }

    private static void assertRefused(String path, String listing) {
        assertThatThrownBy(() -> Dump.of(SMALL, path))
                .isInstanceOf(Refusal.class)
                .hasMessage("save: there is nothing at " + path + "; " + listing);
    }

    private static StateTree tree(Save save) {
        return StateTree.of(save, Policy.STRICT);
    }
}
