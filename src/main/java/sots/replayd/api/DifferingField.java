package sots.replayd.api;

import static java.util.Objects.requireNonNullElse;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import sots.replayd.plan.Divergence;

/** A field of the save, such as the savings of any player, and the turns in which it differs. */
public record DifferingField(String field, int turns, int firstTurn) {
    /** @param divergences in the order of their turns */
    static List<DifferingField> of(List<Divergence> divergences) {
        Map<String, DifferingField> fields = new LinkedHashMap<>();
        for (Divergence divergence : divergences) {
            divergence.differences().stream()
                    .map(leaf -> requireNonNullElse(leaf.field(), leaf.path()))
                    .distinct()
                    .forEach(field -> fields.merge(
                            field,
                            new DifferingField(field, 1, divergence.turn()),
                            (known, again) -> new DifferingField(field, known.turns() + 1, known.firstTurn())));
        }
        return List.copyOf(fields.values());
    }
}
