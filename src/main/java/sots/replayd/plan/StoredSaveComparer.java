package sots.replayd.plan;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import sots.replayd.chain.Chain;
import sots.replayd.checksum.Diff;
import sots.replayd.checksum.Policy;
import sots.replayd.checksum.Relabelling;
import sots.replayd.checksum.StateTree;
import sots.replayd.save.Save;
import sots.replayd.store.Sha;

/** {@link SaveComparer} of saves on disk. A plan asks the same questions after every attempt, so answers are kept. */
public final class StoredSaveComparer implements SaveComparer {
    private final Function<Sha, Save> saves;
    private final Policy policy;
    private final boolean strict;
    private final Map<List<Sha>, Likeness> answers = new ConcurrentHashMap<>();
    private final Map<List<Sha>, Changes> changes = new ConcurrentHashMap<>();

    /** @param strict whether to refuse every relabelling */
    public StoredSaveComparer(Function<Sha, Save> saves, Policy policy, boolean strict) {
        this.saves = saves;
        this.policy = policy;
        this.strict = strict;
    }

    @Override
    public Likeness compare(Sha input, Sha a, Sha b) {
        return a.equals(b)
                ? new Same()
                : answers.computeIfAbsent(List.of(input, a, b), unused -> likeness(input, a, b));
    }

    private Likeness likeness(Sha input, Sha a, Sha b) {
        if (tree(a).root().equals(tree(b).root())) {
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

    @Override
    public Changes changes(Sha input, Sha a, Sha b) {
        return changes.computeIfAbsent(List.of(input, a, b), unused -> findChanges(input, a, b));
    }

    private Changes findChanges(Sha input, Sha a, Sha b) {
        if (!strict
                && relabelling(input, a, b) instanceof Relabelling.Applied applied
                && !applied.pi().equals("{}")) {
            return changes(applied.a(), applied.b(), a, b);
        }
        return strictChanges(a, b);
    }

    @Override
    public Changes strictChanges(Sha a, Sha b) {
        return changes(tree(a), tree(b), a, b);
    }

    private static Changes changes(StateTree expected, StateTree actual, Sha a, Sha b) {
        return new Changes(
                Chain.Entry.of(expected, a, null).subsystemsUnlike(Chain.Entry.of(actual, b, null)),
                Diff.between(expected, actual).stream()
                        .map(Divergence.LeafChange::of)
                        .toList());
    }

    private Relabelling relabelling(Sha input, Sha a, Sha b) {
        return Relabelling.of(saves.apply(input), saves.apply(a), saves.apply(b), policy);
    }

    private StateTree tree(Sha save) {
        return StateTree.of(saves.apply(save), policy);
    }
}
