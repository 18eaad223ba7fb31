package sots.replayd.plan;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import sots.replayd.attempt.Saves;
import sots.replayd.chain.Chain;
import sots.replayd.checksum.Diff;
import sots.replayd.checksum.Relabelling;
import sots.replayd.checksum.StateTree;
import sots.replayd.store.Sha;

/** {@link SaveComparer} of saves on disk. A plan asks the same questions after every attempt, so answers are kept. */
public final class StoredSaveComparer implements SaveComparer {
    private final Saves saves;
    private final boolean strict;
    private final Map<List<Sha>, Likeness> answers = new ConcurrentHashMap<>();

    /** @param strict whether to refuse every relabelling */
    public StoredSaveComparer(Saves saves, boolean strict) {
        this.saves = saves;
        this.strict = strict;
    }

    @Override
    public Likeness compare(Sha input, Sha a, Sha b) {
        return a.equals(b)
                ? new Same()
                : answers.computeIfAbsent(List.of(input, a, b), unused -> likeness(input, a, b));
    }

    private Likeness likeness(Sha input, Sha a, Sha b) {
        if (saves.tree(a).root().equals(saves.tree(b).root())) {
            return new Same();
        }
        Relabelling relabelling = relabelling(input, a, b);
        if (relabelling instanceof Relabelling.Applied applied
                && applied.a().root().equals(applied.b().root())) {
            return strict
                    ? new RelabellingRefused("--strict refuses pi = " + applied.pi() + " at /Sim/fleets")
                    : new Relabelled(applied.pi());
        }
        return relabelling instanceof Relabelling.Refused refused && refused.onlyDifference()
                ? new RelabellingRefused("guard " + refused.guard() + " refuses to relabel: " + refused.reason())
                : new Different();
    }

    /** Modulo the order of new fleets where that is allowed, so that the order does not bury the real difference. */
    @Override
    public Changes changes(Sha input, Sha a, Sha b) {
        if (!strict
                && relabelling(input, a, b) instanceof Relabelling.Applied applied
                && !applied.pi().equals("{}")) {
            return changes(applied.a(), applied.b(), a, b);
        }
        return changes(saves.tree(a), saves.tree(b), a, b);
    }

    private static Changes changes(StateTree expected, StateTree actual, Sha a, Sha b) {
        return new Changes(
                Chain.Entry.of(expected, a, null).subsystemsUnlike(Chain.Entry.of(actual, b, null)),
                Diff.between(expected, actual).stream()
                        .map(Divergence.LeafChange::of)
                        .toList());
    }

    private Relabelling relabelling(Sha input, Sha a, Sha b) {
        return Relabelling.of(saves.read(input), saves.read(a), saves.read(b), saves.policy());
    }
}
