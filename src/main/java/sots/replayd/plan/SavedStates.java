package sots.replayd.plan;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import sots.replayd.chain.Chain;
import sots.replayd.checksum.Diff;
import sots.replayd.checksum.StateTree;
import sots.replayd.store.Sha;
import sots.replayd.turn.Saves;

/** {@link States} of saves on disk. A plan asks the same questions after every attempt, so answers are kept. */
public final class SavedStates implements States {
    private final Saves saves;

    private final Map<List<Sha>, Likeness> answers = new ConcurrentHashMap<>();

    public SavedStates(Saves saves) {
        this.saves = saves;
    }

    @Override
    public Likeness compare(Sha input, Sha a, Sha b) {
        return a.equals(b)
                ? new Same()
                : answers.computeIfAbsent(
                        List.of(input, a, b),
                        unused -> saves.tree(a).root().equals(saves.tree(b).root()) ? new Same() : new Different());
    }

    @Override
    public Changes changes(Sha input, Sha a, Sha b) {
        StateTree expected = saves.tree(a);
        StateTree actual = saves.tree(b);
        return new Changes(
                Chain.Entry.of(expected, a, null).subsystemsUnlike(Chain.Entry.of(actual, b, null)),
                Diff.between(expected, actual).stream().map(Divergence.Leaf::of).toList());
    }
}
