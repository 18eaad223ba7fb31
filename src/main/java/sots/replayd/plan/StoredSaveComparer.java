package sots.replayd.plan;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import sots.replayd.chain.Chain;
import sots.replayd.checksum.Diff;
import sots.replayd.checksum.Difference;
import sots.replayd.checksum.Digest;
import sots.replayd.checksum.InputValues;
import sots.replayd.checksum.Policy;
import sots.replayd.checksum.Relabelling;
import sots.replayd.checksum.StateTree;
import sots.replayd.checksum.TreePath;
import sots.replayd.save.Save;
import sots.replayd.store.Sha;

/** Compares saves that are on disk. A plan asks the same questions after every attempt, so answers are kept. */
public final class StoredSaveComparer implements SaveComparer {
    private final Function<Sha, Save> saves;
    private final Policy policy;
    private final boolean strict;
    private final Map<Sha, Digest> roots = new ConcurrentHashMap<>();
    private final Map<List<Sha>, Comparison> comparisons = new ConcurrentHashMap<>();

    private record Comparison(Likeness likeness, Changes changes) {}

    /** @param strict whether to refuse every relabelling */
    public StoredSaveComparer(Function<Sha, Save> saves, Policy policy, boolean strict) {
        this.saves = saves;
        this.policy = policy;
        this.strict = strict;
    }

    @Override
    public Digest rootOf(Sha save) {
        return roots.computeIfAbsent(
                save, unused -> StateTree.of(saves.apply(save), policy).root());
    }

    @Override
    public Likeness compare(Sha input, Sha a, Sha b) {
        return comparison(input, a, b).likeness();
    }

    @Override
    public Changes changes(Sha input, Sha a, Sha b) {
        return comparison(input, a, b).changes();
    }

    private Comparison comparison(Sha input, Sha a, Sha b) {
        return a.equals(b)
                ? new Comparison(new Same(), Changes.NONE)
                : comparisons.computeIfAbsent(List.of(input, a, b), unused -> compareNow(input, a, b));
    }

    private Comparison compareNow(Sha inputSha, Sha a, Sha b) {
        Save first = saves.apply(a);
        Save second = saves.apply(b);
        StateTree treeA = StateTree.of(first, policy);
        StateTree treeB = StateTree.of(second, policy);
        if (treeA.root().equals(treeB.root())) {
            return new Comparison(new Same(), Changes.NONE);
        }
        Save input = saves.apply(inputSha);
        Relabelling relabelling = Relabelling.of(input, first, second, policy);
        boolean relabel = !strict
                && relabelling instanceof Relabelling.Applied applied
                && !applied.pi().equals("{}");
        StateTree expected = relabel ? ((Relabelling.Applied) relabelling).a() : treeA;
        StateTree actual = relabel ? ((Relabelling.Applied) relabelling).b() : treeB;
        List<Difference> differences = Diff.between(expected, actual);
        InputValues values = new InputValues(input);
        Map<TreePath, String> inputs = new HashMap<>();
        differences.forEach(difference -> inputs.computeIfAbsent(difference.path(), values::at));
        List<String> subsystems = Chain.Entry.of(expected, a, null).subsystemsUnlike(Chain.Entry.of(actual, b, null));
        return new Comparison(likeness(relabelling), new Changes(subsystems, differences, inputs));
    }

    /** For saves whose roots differ. */
    private Likeness likeness(Relabelling relabelling) {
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
}
