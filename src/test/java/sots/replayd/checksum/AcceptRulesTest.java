package sots.replayd.checksum;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static sots.replayd.save.Trees.frame;
import static sots.replayd.save.Trees.save;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import sots.replayd.save.Item;
import sots.replayd.save.Leaf;
import sots.replayd.save.Save;
import sots.replayd.store.Json;

class AcceptRulesTest {
    private static final Item X = Leaf.ofFloat("x", 1);
    private static final Item X_NEXT = Leaf.ofFloat("x", Math.nextUp(1f));
    private static final Item N = Leaf.ofInt("n", 1);
    private static final Save BEFORE = game(0, X, N);

    @ParameterizedTest
    @CsvSource(textBlock = """
            # path,               leaf,  order, leaf gone, fleet gone
            /Sim/fleets/*/x,      true,  false, true,      false
            /Sim/fleets/*/*,      true,  false, true,      false
            /Sim/**/x,            true,  false, true,      false
            /Sim/fleets/Flt[7],   false, true,  false,     true
            /Sim/fleets/Flt[7]/**, true, true,  true,      false
            /Sim/fleets/**,       true,  true,  true,      true
            /Sim/fleets,          false, false, false,     false
            /Sim/fleets/Flt[8]/**, false, false, false,    false
            /Sim/fleets/*/x/**,   false, false, false,     false
            """)
    void aRuleCoversThePlacesThatItSpells(String path, boolean leaf, boolean order, boolean gone, boolean fleetGone) {
        AcceptRules rules = rules("path: '" + path + "'");

        assertThat(List.of(game(0, X_NEXT, N), game(0, N, X), game(0, N), save(summary(0), frame("Sim"))))
                .map(after -> rules.apply(3, diff(BEFORE, after)).remaining().isEmpty())
                .containsExactly(leaf, order, gone, fleetGone);
    }

    @Test
    void aBudgetAcceptsOnlyFloatsWithinIt() {
        AcceptRules rules = rules("path: /Sim/fleets/**, ulps: 1");

        assertThat(List.of(
                        game(0, X_NEXT, N),
                        game(0, Leaf.ofFloat("x", Math.nextUp(Math.nextUp(1f))), N),
                        game(0, Leaf.ofFloat("x", Float.NaN), N),
                        game(0, X, Leaf.ofInt("n", 2)),
                        game(0, N, X),
                        game(0, N)))
                .map(after -> rules.apply(3, diff(BEFORE, after)).accepted())
                .containsExactly(1, 0, 0, 0, 0, 0);
    }

    @Test
    void bothEndsOfTheTurnsCount() {
        AcceptRules rules = rules("path: /**/x, turns: 37..40");

        assertThat(List.of(36, 37, 40, 41))
                .map(turn -> rules.apply(turn, diff(BEFORE, game(0, X_NEXT, N))).accepted())
                .containsExactly(0, 1, 1, 0);
    }

    @Test
    void theChecksumGoesAlongOnlyWithAnAcceptedDifference() {
        AcceptRules rules = rules("path: /**/x");
        Save withoutChecksum = save(frame("Summary"), game(0, X_NEXT, N).items().get(1));

        assertThat(rules.apply(3, diff(BEFORE, game(1, X_NEXT, N))).accepted()).isEqualTo(2);
        assertThat(rules.apply(3, diff(BEFORE, game(1, X, N))).accepted()).isZero();
        assertThat(rules.apply(3, diff(BEFORE, game(1, X, Leaf.ofInt("n", 2)))).accepted())
                .isZero();
        assertThat(rules.apply(3, diff(BEFORE, withoutChecksum)).remaining())
                .map(Difference::line)
                .containsExactly("/Summary/Checksum: only-in-A");
    }

    @Test
    void theAuditCreditsEveryRuleAndFlagsAnIdleOne() {
        AcceptRules rules = AcceptRules.parse("a.yml", """
                - { path: /**/x, why: wide }
                - { path: /Sim/fleets/*/x, ulps: 2, turns: 3..4, why: narrow }
                - { path: /**/y, why: stale }
                """);

        AcceptAudit audit = rules.audit(List.of(
                rules.apply(3, diff(BEFORE, game(1, X_NEXT, N))),
                rules.apply(4, diff(BEFORE, game(0, Leaf.ofFloat("x", 2), N)))));

        assertThat(audit.lines())
                .startsWith(
                        "rule at line 1: /**/x: 2 hit(s), largest 8388608 ULP  (wide)",
                        "rule at line 2: /Sim/fleets/*/x, ulps 2, turns 3..4: 1 hit(s), largest 1 ULP  (narrow)",
                        "rule at line 3: /**/y: HIT NOTHING  (stale)",
                        "/Summary/Checksum went along in 1 turn(s)");
        assertThat(Json.MAPPER.readValue(Json.line(audit), AcceptAudit.class)).isEqualTo(audit);
    }

    @Test
    void aPrintedRuleWorksOnceItHasAReason() {
        List<Difference> differences = diff(BEFORE, game(0, X_NEXT, N));
        String line = AcceptRules.ruleFor(3, differences.getFirst().path().toString(), 1L)
                .orElseThrow();
        AcceptRules rules = AcceptRules.parse("a.yml", line.replace("why: ''", "why: known"));

        assertThat(line).isEqualTo("- { path: '/Sim/fleets/Flt[7 \"Ke''D/*\"]/x', ulps: 1, turns: 3, why: '' }");
        assertThatThrownBy(() -> AcceptRules.parse("a.yml", line)).hasMessageContaining("why is required");
        assertThat(rules.apply(3, differences).remaining()).isEmpty();
        assertThat(rules.apply(4, differences).remaining()).isEqualTo(differences);
    }

    private static AcceptRules rules(String fields) {
        return AcceptRules.parse("a.yml", "- { " + fields + ", why: known }");
    }

    private static Save game(int checksum, Item... fields) {
        Item[] items = new Item[fields.length + 1];
        items[0] = Leaf.ofText("FtName", "Ke'D/*");
        System.arraycopy(fields, 0, items, 1, fields.length);
        return save(summary(checksum), frame("Sim", Leaf.ofInt("FltID", 7), frame("Flt", items)));
    }

    private static Item summary(int checksum) {
        return frame("Summary", Leaf.ofInt("Checksum", checksum));
    }

    private static List<Difference> diff(Save a, Save b) {
        return Diff.between(StateTree.of(a, Policy.STRICT), StateTree.of(b, Policy.STRICT));
    }
}
