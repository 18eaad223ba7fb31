package sots.replayd.plan;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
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
    private static final Comparison SAME = new Comparison(new Same(), Changes.NONE);

    private final Function<Sha, Save> saves;
    private final Policy policy;
    private final boolean strict;
    private final Map<List<Sha>, Comparison> comparisons = new ConcurrentHashMap<>();

    private record Comparison(Likeness likeness, Changes changes) {}

    /** @param strict whether to refuse every relabelling */
    public StoredSaveComparer(Function<Sha, Save> saves, Policy policy, boolean strict) {
        this.saves = saves;
        this.policy = policy;
        this.strict = strict;
    }

    @Override
    public Likeness compare(Sha input, Sha a, Sha b) {
        return comparison(input, a, b, null).likeness();
    }

    @Override
    public Likeness compare(Sha input, Sha a, Sha b, Digest rootOfB) {
        return comparison(input, a, b, rootOfB).likeness();
    }

    @Override
    public Changes changes(Sha input, Sha a, Sha b) {
        return comparison(input, a, b, null).changes();
    }

    private Comparison comparison(Sha input, Sha a, Sha b, @Nullable Digest rootOfB) {
        List<Sha> key = List.of(input, a, b);
        // Not computeIfAbsent, which would make workers with other saves wait.
        Comparison known = a.equals(b) ? SAME : comparisons.get(key);
        if (known == null) {
            known = compareNow(input, a, b, rootOfB);
            comparisons.put(key, known);
        }
        return known;
    }

    private Comparison compareNow(Sha inputSha, Sha a, Sha b, @Nullable Digest rootOfB) {
        Save first = saves.apply(a);
        StateTree expected = StateTree.of(first, policy);
        if (expected.root().equals(rootOfB)) {
            return SAME;
        }
        Save second = saves.apply(b);
        StateTree actual = StateTree.of(second, policy);
        if (expected.root().equals(actual.root())) {
            return SAME;
        }
        Save input = saves.apply(inputSha);
        List<Difference> differences = Diff.between(expected, actual);
        Likeness likeness = new Different();
        // Fleets that are the same under each id cannot have exchanged ids.
        if (differences.stream()
                .anyMatch(difference -> difference.path().toString().startsWith("/Sim/fleets"))) {
            Relabelling relabelling = Relabelling.of(input, first, second, policy);
            likeness = likeness(relabelling);
            if (!strict
                    && relabelling instanceof Relabelling.Applied applied
                    && !applied.pi().equals("{}")) {
                expected = applied.a();
                actual = applied.b();
                differences = Diff.between(expected, actual);
            }
        }
        InputValues values = new InputValues(input);
        Map<TreePath, String> inputs = new HashMap<>();
        differences.forEach(difference -> inputs.computeIfAbsent(difference.path(), values::at));
        return new Comparison(
                likeness,
                new Changes(
                        Chain.Entry.of(expected, a, null).subsystemsUnlike(Chain.Entry.of(actual, b, null)),
                        differences,
                        inputs));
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
