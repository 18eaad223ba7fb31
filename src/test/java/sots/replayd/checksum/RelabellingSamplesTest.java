package sots.replayd.checksum;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import sots.replayd.Samples;
import sots.replayd.checksum.Relabelling.Applied;
import sots.replayd.checksum.Relabelling.Refused;
import sots.replayd.save.Save;
import sots.replayd.save.SaveReader;
import sots.replayd.save.Trees;
import sots.replayd.sim.rules.Rules;
import sots.replayd.store.Refusal;

class RelabellingSamplesTest {
    private static final Save PRE = read("turn3");
    private static final Save A = read("turn3-fleets-a");
    private static final Save B = read("turn3-fleets-b");

    @Test
    void twoFleetsThatSwappedIdsAreIdenticalModuloPi() {
        Applied applied = (Applied) Relabelling.of(PRE, A, B, Policy.STRICT);

        assertThat(applied.pi()).isEqualTo("{1970<->1986}");
        assertThat(applied.a().root()).isEqualTo(applied.b().root());
        assertThat(applied.notes()).anyMatch(note -> note.startsWith("/Summary/Checksum is masked: "));
    }

    @ParameterizedTest
    @CsvSource({
        "turn3-fleets-a, a, b, G1, no fleet id is new since turn3-fleets-a, false",
        "turn3, node0-a, node0-b, G2, has node 0, false",
        "turn3, a, other-ids, G3, '[1970, 1986] in turn3-fleets-a', false",
        "turn3, a, other-ships, G4, no new fleet of turn3-fleets-other-ships, false",
        "turn3, stray-a, stray-b, G5, ]/lboid = 1970 in turn3-fleets-stray-a, true",
        "turn3, a, stray-b, G5, ]/lboid = 1986 in turn3-fleets-stray-b, false"
    })
    void eachGuardRefusesAndSaysWhy(String pre, String a, String b, String guard, String reason, boolean only) {
        Refused refused = (Refused)
                Relabelling.of(read(pre), read("turn3-fleets-" + a), read("turn3-fleets-" + b), Policy.STRICT);

        assertThat(refused.guard()).isEqualTo(guard);
        assertThat(refused.reason()).contains(reason);
        assertThat(refused.onlyDifference()).isEqualTo(only);
    }

    @Test
    void aBugBesideAPermutationIsTheOneDifference() {
        Applied applied = (Applied) Relabelling.of(PRE, A, Rules.spend(B, 1), Policy.STRICT);

        assertThat(Diff.between(applied.a(), applied.b()))
                .extracting(difference -> difference.path().toString())
                .containsExactly("/Sim/players/Player[16 \"re\"]/Sav");
    }

    @Test
    void aBugBesideARefusedPermutationIsARealDifference() {
        Save buggy = Rules.spend(read("turn3-fleets-stray-b"), 1);

        Refused refused = (Refused) Relabelling.of(PRE, read("turn3-fleets-stray-a"), buggy, Policy.STRICT);

        assertThat(refused.guard()).isEqualTo("G5");
        assertThat(refused.onlyDifference()).isFalse();
    }

    @Test
    void theIdentityDoesNotMaskTheChecksum() {
        Save other = Edits.leaf(A, "/Summary/Checksum", leaf -> leaf.withInt(7));

        Applied applied = (Applied) Relabelling.of(PRE, A, other, Policy.STRICT);

        assertThat(applied.pi()).isEqualTo("{}");
        assertThat(Diff.between(applied.a(), applied.b()))
                .extracting(difference -> difference.path().toString())
                .containsExactly("/Summary/Checksum");
    }

    @Test
    void aRelabelledTreeIsNeverTakenForAPlainOne() {
        StateTree relabelled = ((Applied) Relabelling.of(PRE, A, A, Policy.STRICT)).a();
        StateTree plain = StateTree.of(A, Policy.STRICT);

        assertThat(relabelled.root()).isNotEqualTo(plain.root());
        assertThatThrownBy(() -> Diff.between(plain, relabelled))
                .isInstanceOf(Refusal.class)
                .hasMessageContaining("modulo pi = {}");
    }

    @Test
    void thePolicyStillApplies() {
        Applied applied = (Applied) Relabelling.of(PRE, A, Rules.load(B), Policy.RESAVE);

        assertThat(applied.a().root()).isEqualTo(applied.b().root());
        assertThat(applied.b().maskAudit()).isEqualTo("[masked: Checksumx1, Statusx8]");
    }

    @Test
    void theSimulatedGamesFleetOrdersAreIdenticalModuloPi() {
        Set<String> shapes = new HashSet<>();
        Save before = read("turn1");
        while (before.turn() < 12) {
            Save after = play(before, 0);
            for (int order : after.turn() % 3 == 0 ? List.of(1, 2) : List.<Integer>of()) {
                Applied applied = (Applied) Relabelling.of(before, after, play(before, order), Policy.STRICT);

                assertThat(Diff.between(applied.a(), applied.b())).isEmpty();
                shapes.add(applied.pi().replaceAll("\\d+", "n"));
            }
            before = after;
        }

        assertThat(shapes).containsExactlyInAnyOrder("{n<->n}", "{n->n->n->n}");
    }

    private static Save play(Save before, int fleetOrder) {
        return Trees.reread(Rules.play(Rules.load(before), Rules.STOCK_CONTROL_WORD, fleetOrder));
    }

    private static Save read(String name) {
        return SaveReader.standard().read(name, Samples.bytes(name + ".sav"));
    }
}
