package sots.replayd.checksum;

import static org.assertj.core.api.Assertions.assertThat;
import static sots.replayd.save.SmallSaves.fleet;
import static sots.replayd.save.SmallSaves.withFleets;
import static sots.replayd.save.SmallSaves.withSystem;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import sots.replayd.checksum.Relabelling.Applied;
import sots.replayd.checksum.Relabelling.Refused;
import sots.replayd.save.Frame;
import sots.replayd.save.Item;
import sots.replayd.save.Leaf;
import sots.replayd.save.Save;

class RelabellingTest {
    private static final Save PRE = withFleets(fleet(98, 48, 960), fleet(114, 48, 976));

    @Test
    void cyclesOfAnyLengthWorkSideBySide() {
        Save a = ofIds(18, 34, 50, 66, 82, 130, 146);

        assertIdentical(a, ofIds(34, 50, 66, 18, 130, 82, 146), "{18->34->50->66->18, 82<->130}");
        assertIdentical(a, ofIds(50, 18, 34, 66, 82, 130, 146), "{18->50->34->18}");
    }

    @Test
    void emptyFleetsAreToldApartByTheirLastWaypoint() {
        assertIdentical(
                withFleets(fleet(18, 0, 0, 64, 80), fleet(34, 0, 0, 64, 96)),
                withFleets(fleet(18, 0, 0, 64, 96), fleet(34, 0, 0, 64, 80)),
                "{18<->34}");
    }

    @Test
    void fleetsWithOneKeyAreRefusedOnEitherSide() {
        Save twins = withFleets(fleet(18, 0, 0, 64, 80), fleet(34, 0, 0, 96, 80));
        Save distinct = withFleets(fleet(18, 0, 0, 80), fleet(34, 0, 0, 96));

        assertThat(List.of(refused(twins, distinct), refused(distinct, twins))).allSatisfy(refused -> {
            assertThat(refused.guard()).isEqualTo("G4");
            assertThat(refused.reason()).contains("both are bound for 80 with ships []");
        });
    }

    @Test
    void aFleetMintedOnOneSideOnlyOrTwiceIsRefused() {
        assertThat(refused(ofIds(), ofIds(18)).guard()).isEqualTo("G3");
        assertThat(refused(ofIds(18, 18), ofIds(18, 18)).reason()).contains("share an id");
    }

    @Test
    void oldFleetsAndTheServersKeepTheirIdsBesideAPermutation() {
        assertThat(differences(ofIds(18, 34, 98, 114), ofIds(34, 18, 114, 98)))
                .anyMatch(line -> line.contains("Flt[98]"));
        assertThat(differences(ofIds(18, 34, 256, 272), ofIds(34, 18, 272, 256)))
                .anyMatch(line -> line.contains("Flt[256]"));
    }

    @Test
    void theOrderOfFleetsThatDidNotMoveStillCounts() {
        List<Item> first = fleet(98, 48, 960);
        List<Item> second = fleet(114, 48, 976);

        assertThat(differences(
                        withFleets(first, second, fleet(18, 48, 160), fleet(34, 48, 176)),
                        withFleets(second, first, fleet(34, 48, 160), fleet(18, 48, 176))))
                .containsExactly("/Sim/fleets: order changed: Flt[98] before Flt[114] -> after it");
    }

    @Test
    void theIdentityReordersNothing() {
        List<Item> first = fleet(18, 48, 160);
        List<Item> second = fleet(34, 48, 176);

        assertThat(differences(withFleets(first, second), withFleets(second, first)))
                .contains("/Sim/FleetIDs[]: order changed  (2 -> 2 entries)")
                .hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"DefF", "DefSF"})
    void aSystemsDefenderMustFollowItsFleet(String tag) {
        assertIdentical(first(Leaf.ofInt(tag, 18)), swapped(Leaf.ofInt(tag, 34)), "{18<->34}");
        assertThat(differences(first(Leaf.ofInt(tag, 18)), swapped(Leaf.ofInt(tag, 18))))
                .containsExactly("/Sim/systems/Sys[48]/" + tag + ": 18 -> 34");
    }

    @ParameterizedTest
    @ValueSource(strings = {"NumFlts", "NumGFs", "NumSnF", "NumMnF"})
    void aSystemsListHoldsReferencesAsFarAsItsCount(String tag) {
        Leaf one = Leaf.ofInt(tag, 1);
        Leaf old = Leaf.ofInt("q", 98);

        assertIdentical(first(one, Leaf.ofInt("q", 18)), swapped(one, Leaf.ofInt("q", 34)), "{18<->34}");
        assertThat(refused(first(one, old, Leaf.ofInt("q", 18)), swapped(one, old, Leaf.ofInt("q", 34)))
                        .reason())
                .contains("/Sim/systems/Sys[48]/q[1] = 18");
    }

    @ParameterizedTest
    @CsvSource({"18, 34, true", "18, 18, true", "18, 19, false", "0, 34, false"})
    void aStraySiteIsTheOnlyDifferenceIfItStayedOrFollowedPi(int inA, int inB, boolean only) {
        Leaf misread = Leaf.ofFloat("Suit", 0);

        Refused refused = refused(first(misread.withInt(inA)), swapped(misread.withInt(inB)));

        assertThat(refused.guard()).isEqualTo("G5");
        assertThat(refused.reason()).contains("/Sim/systems/Sys[48]/Suit = ");
        assertThat(refused.onlyDifference()).isEqualTo(only);
    }

    @Test
    void aReferenceThatStayedBehindIsNotExplainedByAStraySite() {
        Leaf[] system = {Leaf.ofInt("Res", 18), Leaf.ofInt("DefF", 18)};

        assertThat(refused(first(system), swapped(system)).onlyDifference()).isFalse();
    }

    @Test
    void aShipsTagIsNoReferenceOutsideAShipAndManySitesAreCounted() {
        Leaf stray = Leaf.ofInt("FltID", 18);
        Item[] system = {new Frame("Ship", List.of(stray, stray, stray))};

        assertThat(refused(first(system), swapped(system)).reason())
                .contains("/Sim/systems/Sys[48]/Ship/FltID[2] = 18")
                .endsWith(" and 2 more");
    }

    private static Save first(Item... system) {
        return withSystem(List.of(system), List.of(fleet(18, 48, 160), fleet(34, 48, 176)));
    }

    private static Save swapped(Item... system) {
        return withSystem(List.of(system), List.of(fleet(18, 48, 176), fleet(34, 48, 160)));
    }

    /** The n-th fleet has the n-th ship. */
    private static Save ofIds(int... ids) {
        List<List<Item>> fleets = new ArrayList<>();
        for (int id : ids) {
            fleets.add(fleet(id, 48, 1600 + 16 * fleets.size()));
        }
        return withSystem(List.of(), fleets);
    }

    private static void assertIdentical(Save a, Save b, String pi) {
        Applied applied = (Applied) Relabelling.of(PRE, a, b, Policy.STRICT);

        assertThat(applied.pi()).isEqualTo(pi);
        assertThat(applied.a().root()).isEqualTo(applied.b().root());
    }

    private static List<String> differences(Save a, Save b) {
        Applied applied = (Applied) Relabelling.of(PRE, a, b, Policy.STRICT);
        return Diff.between(applied.a(), applied.b()).stream()
                .map(Difference::line)
                .toList();
    }

    private static Refused refused(Save a, Save b) {
        return (Refused) Relabelling.of(PRE, a, b, Policy.STRICT);
    }
}
