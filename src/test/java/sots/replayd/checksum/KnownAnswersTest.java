package sots.replayd.checksum;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import sots.replayd.Samples;
import sots.replayd.checksum.Difference.Change;
import sots.replayd.save.Save;
import sots.replayd.save.SaveReader;

/** The sample saves were made to differ in known ways. */
class KnownAnswersTest {
    private static final Policy CANONICAL = new Policy(Policy.Floats.CANONICAL, Policy.Mask.NONE);

    @Test
    void aResaveDiffersInFiveLeaves() {
        assertThat(lines("turn2", "turn2-resaved", Policy.STRICT))
                .containsExactly(
                        "/Summary/Checksum: -1205782701 -> -1205782717",
                        "/Sim/players/Player[16 \"re\"]/Status: 4 -> 0",
                        "/Sim/players/Player[32 \"Fane Lao\"]/Status: 4 -> 0",
                        "/Sim/players/Player[496 \"Singularity\"]/Status: 4 -> 0",
                        "/Sim/players/Player[512 \"Singularity\"]/Status: 4 -> 0");
    }

    @Test
    void aResaveDiffersInTwoSubsystems() {
        StateTree a = tree("turn2", Policy.STRICT);
        StateTree b = tree("turn2-resaved", Policy.STRICT);

        assertThat(a.subsystems().keySet())
                .containsSubsequence("/Summary", "/CreateParams", "/Sim/RNG", "/Sim/players", "/Sim/fleets", "/CD")
                .filteredOn(
                        path -> !a.subsystems().get(path).equals(b.subsystems().get(path)))
                .containsExactly("/Summary", "/Sim/players");
    }

    @Test
    void theResaveMaskHidesAResaveAndSaysWhatItCovered() {
        StateTree masked = tree("turn2", Policy.RESAVE);

        assertThat(masked.root()).isEqualTo(tree("turn2-resaved", Policy.RESAVE).root());
        assertThat(masked.maskAudit()).isEqualTo("[masked: Checksumx1, Statusx8]");
    }

    @Test
    void aTurnIsAttributedToNamedObjects() {
        List<Difference> differences = diff("turn2", "turn3", Policy.STRICT);

        assertThat(differences)
                .extracting(difference -> difference.line(2))
                .contains(
                        "/Summary/Turn: 2 -> 3",
                        "/Sim/players/Player[16 \"re\"]/Events/Events/.[EvTurn=3]: only-in-B",
                        "/Sim/systems/Sys[112 \"Gamma Cephei\"]/RepCur: 336360.0 -> 336840.0  [15360 ulp]")
                .anyMatch(line -> line.startsWith("/Sim/RNG/.: '<raw 2503 B "))
                .anyMatch(line -> line.startsWith("/Sim/players/Player[32 \"Fane Lao\"]/TechTree/TResDone[106]: "));
        assertThat(differences)
                .filteredOn(difference -> difference.change() == Change.FLOAT)
                .hasSize(4)
                .noneMatch(difference -> difference.isWithin(2));
    }

    @Test
    void oneUlpDivergesAndIsMarkedAsWithinTheTolerance() {
        assertThat(diff("turn3", "turn3-1ulp", Policy.STRICT))
                .extracting(difference -> difference.line(2))
                .containsExactly("/Sim/players/Player[16 \"re\"]/IdealSuit: "
                        + "11.106206893920898 -> 11.106207847595215  [1 ulp]  <= 2 ULP");
    }

    @Test
    void signedZeroAndNanPayloadsDifferOnlyAsBits() {
        assertThat(lines("turn3-zero-nan-a", "turn3-zero-nan-b", Policy.STRICT))
                .hasSize(2)
                .anyMatch(line -> line.contains("-0.0"))
                .anyMatch(line -> line.contains("nan(0x"));
        assertThat(tree("turn3-zero-nan-a", CANONICAL).root())
                .isEqualTo(tree("turn3-zero-nan-b", CANONICAL).root());
    }

    @Test
    void aDebtIsNotANan() {
        assertThat(lines("turn3-debt-a", "turn3-debt-b", CANONICAL))
                .singleElement()
                .asString()
                .endsWith("/Sav: -5 -> -6");
    }

    @Test
    void newFleetsShiftNoNeighbours() {
        List<String> lines = lines("turn3", "turn3-fleets-a", Policy.STRICT);

        assertThat(lines).contains("/Sim/FleetIDs[]: removed [], added [1970, 1986]  (6 -> 8 entries)");
        assertThat(lines)
                .filteredOn(line -> line.startsWith("/Sim/fleets"))
                .hasSize(2)
                .allMatch(line -> line.matches("/Sim/fleets/Flt\\[19(70|86) \".*\"]: only-in-B"));
    }

    @ParameterizedTest
    @CsvSource({"a, b", "node0-a, node0-b", "a, other-ids", "a, other-ships", "stray-a, stray-b"})
    void fleetsThatAreLabelledDifferentlyDiverge(String a, String b) {
        assertThat(lines("turn3-fleets-" + a, "turn3-fleets-" + b, Policy.STRICT))
                .anyMatch(line -> line.startsWith("/Sim/fleets/Flt["));
    }

    @Test
    void awkwardValuesAreSixDifferencesOfOneLineEach() {
        assertThat(lines("turn3", "turn3-awkward", Policy.STRICT))
                .hasSize(6)
                .allMatch(line -> line.chars().noneMatch(Character::isISOControl));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "/Sim/players/Player[32 \"Fane Lao\"]/Maint",
                "/Sim/systems/Sys[112 \"Gamma Cephei\"]/RepCur",
                "/Sim/fleets/Flt[2832 \"Gamma Fleet\"]/PID"
            })
    void objectsKeepTheirNamesWhenGuessedTagsAreRespelled(String path) {
        Save save = read("turn3-respelled");
        Save edited = Edits.leaf(save, path, leaf -> leaf.withInt(leaf.asInt() + 1));

        assertThat(Diff.between(StateTree.of(save, Policy.STRICT), StateTree.of(edited, Policy.STRICT)))
                .extracting(difference -> difference.path().toString())
                .containsExactly(path);
    }

    @Test
    void aLateGameHasItsTurnItsLeavesAndFewSubsystems() {
        StateTree tree = tree("late-game", Policy.STRICT);

        assertThat(tree.turn()).isEqualTo(300);
        assertThat(tree.leaves()).isEqualTo(277_156);
        assertThat(tree.subsystems()).hasSizeBetween(10, 36);
    }

    private static List<String> lines(String a, String b, Policy policy) {
        return diff(a, b, policy).stream().map(Difference::line).toList();
    }

    private static List<Difference> diff(String a, String b, Policy policy) {
        return Diff.between(tree(a, policy), tree(b, policy));
    }

    private static StateTree tree(String name, Policy policy) {
        return StateTree.of(read(name), policy);
    }

    private static Save read(String name) {
        return SaveReader.standard().read(name, Samples.bytes(name + ".sav"));
    }
}
