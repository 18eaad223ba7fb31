package sots.replayd.checksum;

import static org.assertj.core.api.Assertions.assertThat;
import static sots.replayd.save.Trees.frame;
import static sots.replayd.save.Trees.save;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import sots.replayd.save.Frame;
import sots.replayd.save.Item;
import sots.replayd.save.Leaf;
import sots.replayd.save.Save;
import sots.replayd.store.Refusal;

/** The oracle is a regular expression over paths that the test writes itself, so it shares nothing with the rules. */
class AcceptPropertyTest {
    private static final List<Integer> IDS = List.of(1, 12);
    private static final List<String> FIELDS = List.of("x", "Pos/x[0]", "Pos/x[1]");
    private static final String NAME = " \"x/*\"";

    private final Random random = new Random(14);

    /** A negative {@code ulps} or {@code turn} is left out of the rule. */
    private record Drawn(List<String> segments, int ulps, int turn) {
        String yaml() {
            return "- { path: '/" + String.join("/", segments) + "', why: x" + (ulps < 0 ? "" : ", ulps: " + ulps)
                    + (turn < 0 ? "" : ", turns: " + turn) + " }\n";
        }

        boolean covers(String path, int steps, int atTurn) {
            StringBuilder regex = new StringBuilder();
            for (int i = 0; i < segments.size(); i++) {
                regex.append(
                        switch (segments.get(i)) {
                            case "**" -> i == segments.size() - 1 ? "(/[^/]+)+" : "(/[^/]+)*";
                            case "*" -> "/[^/]+";
                            case "Flt[*]" -> "/Flt\\[\\d+]";
                            case "x[*]" -> "/x(\\[\\d])?";
                            case "x[0]" -> "/x(\\[0])?";
                            default -> "/\\Q" + segments.get(i) + "\\E";
                        });
            }
            return path.matches(regex.toString()) && (ulps < 0 || steps <= ulps) && (turn < 0 || turn == atTurn);
        }
    }

    @Test
    void noSetOfRulesHidesAnEditOutsideThem() {
        List<String> leaves = new ArrayList<>(List.of("/Summary/Turn"));
        IDS.forEach(id -> FIELDS.forEach(field -> leaves.add("/Sim/fleets/Flt[" + id + "]/" + field)));
        int accepted = 0;
        int kept = 0;
        for (int round = 0; round < 1000; round++) {
            List<Drawn> drawn = rulesNear(leaves);
            Map<String, Integer> edits = new HashMap<>();
            for (int i = 0; i < 3; i++) {
                edits.put(pick(leaves), 1 + random.nextInt(3));
            }
            int turn = random.nextInt(2);
            String text = String.join("", drawn.stream().map(Drawn::yaml).toList());

            Acceptance result = AcceptRules.parse("a.yml", text).apply(turn, Diff.between(tree(Map.of()), tree(edits)));

            assertThat(result.remaining())
                    .as("round %d, turn %d, %s%n%s", round, turn, edits, text)
                    .map(difference -> difference.path().toString().replace(NAME, ""))
                    .containsExactlyInAnyOrderElementsOf(edits.keySet().stream()
                            .filter(path -> path.equals("/Summary/Turn")
                                    || drawn.stream().noneMatch(rule -> rule.covers(path, edits.get(path), turn)))
                            .toList());
            accepted += result.accepted();
            kept += result.remaining().size();
        }
        assertThat(List.of(accepted, kept)).allMatch(count -> count > 300);
    }

    /** Rules start from real paths, since wholly random ones would almost never match. */
    private List<Drawn> rulesNear(List<String> leaves) {
        List<String> others = List.of("*", "*", "**", "**", "Flt[*]", "x[*]", "x[0]", "x", "Pos");
        List<Drawn> rules = new ArrayList<>();
        while (rules.size() < 4) {
            List<String> segments =
                    new ArrayList<>(List.of(pick(leaves).substring(1).split("/", -1)));
            segments.replaceAll(segment -> random.nextInt(3) == 0 ? pick(others) : segment);
            if (random.nextInt(3) == 0) {
                segments.remove(random.nextInt(segments.size()));
            }
            Drawn rule = new Drawn(segments, random.nextInt(6) - 3, random.nextInt(6) - 4);
            try {
                AcceptRules.parse("a.yml", rule.yaml());
                rules.add(rule);
            } catch (Refusal tooWide) {
                assertThat(tooWide).hasMessageContaining("covers");
            }
        }
        return rules;
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** Each edit moves the leaf at its path by that many steps. */
    private static StateTree tree(Map<String, Integer> edits) {
        List<Item> sim = new ArrayList<>();
        for (int id : IDS) {
            List<Leaf> floats = FIELDS.stream()
                    .map(field -> edits.getOrDefault("/Sim/fleets/Flt[" + id + "]/" + field, 0))
                    .map(steps -> Leaf.ofFloat("x", 1 + steps * Math.ulp(1f)))
                    .toList();
            sim.add(Leaf.ofInt("FltID", id));
            sim.add(frame(
                    "Flt",
                    Leaf.ofText("FtName", "x/*"),
                    floats.getFirst(),
                    frame("Pos", floats.get(1), floats.get(2))));
        }
        Save save = save(
                frame("Summary", Leaf.ofInt("Turn", edits.getOrDefault("/Summary/Turn", 0))), new Frame("Sim", sim));
        return StateTree.of(save, Policy.STRICT);
    }
}
