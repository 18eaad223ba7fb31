package sots.replayd.checksum;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static sots.replayd.save.Trees.frame;
import static sots.replayd.save.Trees.reread;
import static sots.replayd.save.Trees.save;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import sots.replayd.save.Frame;
import sots.replayd.save.Item;
import sots.replayd.save.Leaf;
import sots.replayd.save.Save;
import sots.replayd.store.Refusal;

class DiffTest {
    @Test
    void aRenamedFleetIsOneChangedLeaf() {
        assertThat(lines(fleets("1 Alpha", "2 Beta"), fleets("1 Alpha", "2 Gamma")))
                .containsExactly("/Sim/fleets/Flt[2 \"Beta\"]/FtName: 'Beta' -> 'Gamma'");
    }

    @Test
    void anInsertedFleetShiftsNothing() {
        assertThat(diff(fleets("1 Alpha", "2 Beta"), fleets("3 New", "1 Alpha", "2 Beta")))
                .singleElement()
                .satisfies(difference -> {
                    assertThat(difference.line()).isEqualTo("/Sim/fleets/Flt[3 \"New\"]: only-in-B");
                    assertThat(difference.a()).isNull();
                    assertThat(difference.b()).isNotNull();
                });
    }

    @Test
    void theLastFleetIsNamedWhenItGoes() {
        assertThat(lines(fleets("1 Alpha"), fleets())).containsExactly("/Sim/fleets/Flt[1 \"Alpha\"]: only-in-A");
    }

    @Test
    void fleetsThatShareAnIdAreToldApart() {
        assertThat(lines(fleets("1 A", "1 B"), fleets("1 A", "1 C")))
                .containsExactly("/Sim/fleets/Flt[1 \"B\"][1]/FtName: 'B' -> 'C'");
    }

    @Test
    void aChangeOfOrderAloneIsReported() {
        assertThat(lines(fleets("1 A", "2 B"), fleets("2 B", "1 A")))
                .containsExactly("/Sim/fleets: order changed: Flt[1 \"A\"] before Flt[2 \"B\"] -> after it");
        assertThat(lines(ids(1, 2), ids(2, 1))).containsExactly("/Sim/FleetIDs[]: order changed  (2 -> 2 entries)");
    }

    @Test
    void anIdListSaysWhatWentAndWhatCame() {
        assertThat(lines(ids(5, 1744), ids(34, 5, 1776)))
                .containsExactly("/Sim/FleetIDs[]: removed [1744], added [34, 1776]  (2 -> 3 entries)");
        assertThat(lines(ids(5), ids(5, 5)))
                .containsExactly("/Sim/FleetIDs[]: removed [], added [5]  (1 -> 2 entries)");
    }

    @Test
    void aGuessedKindThatFlipsIsOneChangedLeaf() {
        assertThat(lines(reread(save(Leaf.ofFloat("qq", 0))), reread(save(Leaf.ofFloat("qq", 1.5f)))))
                .containsExactly("/qq: 0 -> 1.5");
    }

    @ParameterizedTest
    @CsvSource({"Pwd", "pswd", "PSWD"})
    void aPasswordIsShownToDifferButIsNotShown(String tag) {
        Save secret = save(Leaf.ofText(tag, "hunter2"));

        assertThat(lines(secret, save(Leaf.ofText(tag, "hunter3"))))
                .containsExactly("/" + tag + ": <hidden> -> <hidden>");
        assertThat(diff(secret, save())).extracting(Difference::a).containsExactly("<hidden>");
        assertThat(diff(save(frame("Slot", secret.items().getFirst())), save()).toString())
                .contains("only-in-A")
                .doesNotContain("hunter");
    }

    @Test
    void controlCharactersAndQuotesAreEscaped() {
        assertThat(lines(fleets("1 a\n\"b"), fleets("1 \u001b'")))
                .containsExactly("/Sim/fleets/Flt[1 \"a\\x0a\\\"b\"]/FtName: 'a\\x0a\"b' -> '\\x1b\\''");
    }

    @ParameterizedTest
    @CsvSource({
        "80000001, 00000001, -1.401298464324817e-45 -> 1.401298464324817e-45  [2 ulp]",
        "00000000, 80000000, 0.0 -> -0.0  [0 ulp]",
        "7f7fffff, 7f800000, 3.4028234663852886e+38 -> inf  [1 ulp]",
        "ff800000, 7f800000, -inf -> inf  [4278190080 ulp]",
        "4cbebc20, 37800000, 100000000.0 -> 1.52587890625e-05  [356432928 ulp]",
        "7f800000, 7fc00001, inf -> nan(0x7fc00001)"
    })
    void floatsAreShownWithTheirDistance(String a, String b, String shown) {
        Leaf leaf = Leaf.ofFloat("f", 0);

        assertThat(lines(
                        save(leaf.withInt(Integer.parseUnsignedInt(a, 16))),
                        save(leaf.withInt(Integer.parseUnsignedInt(b, 16)))))
                .containsExactly("/f: " + shown);
    }

    @Test
    void policiesAreNeverComparedAcross() {
        StateTree strict = StateTree.of(fleets(), Policy.STRICT);
        StateTree masked = StateTree.of(fleets(), Policy.RESAVE);

        assertThatThrownBy(() -> Diff.between(strict, masked))
                .isInstanceOf(Refusal.class)
                .hasMessageContainingAll("mask=none", "mask=resave");
    }

    @ParameterizedTest
    @CsvSource({"/Sim/fleets/Flt[1 \"A\"]/Nope", "/Sim/fleets/Flt[1 \"A\"]", "/Sim/fleets/Flt[1 \"A\"]/FtNameX"})
    void anEditOfNoLeafIsRefused(String path) {
        assertThatThrownBy(() -> Edits.leaf(fleets("1 A"), path, leaf -> leaf))
                .isInstanceOf(Refusal.class)
                .hasMessageContainingAll("no leaf at " + path, "as far as /Sim/fleets/Flt[1 \"A\"].");
    }

    private static Save fleets(String... idsAndNames) {
        List<Item> items = new ArrayList<>();
        for (String fleet : idsAndNames) {
            items.add(Leaf.ofInt("FltID", fleet.charAt(0) - '0'));
            items.add(frame("Flt", Leaf.ofText("FtName", fleet.substring(2))));
        }
        return save(new Frame("Sim", items));
    }

    private static Save ids(int... ids) {
        List<Item> items = new ArrayList<>(List.of(Leaf.ofInt("FleetIDs", ids.length)));
        for (int id : ids) {
            items.add(Leaf.ofInt(".", id));
        }
        return save(new Frame("Sim", items));
    }

    private static List<String> lines(Save a, Save b) {
        return diff(a, b).stream().map(Difference::line).toList();
    }

    private static List<Difference> diff(Save a, Save b) {
        return Diff.between(StateTree.of(a, Policy.STRICT), StateTree.of(b, Policy.STRICT));
    }
}
