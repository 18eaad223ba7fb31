package sots.replayd.plan;

import java.util.List;
import java.util.Optional;
import sots.replayd.attempt.Attempt;
import sots.replayd.chain.Chain;

/**
 * A recording that says where it parts from an older chain. That is no fault, so the verdict is the recording's own.
 *
 * @param comparer under the old chain's policy, and strict: after another order of new fleets, every turn differs
 */
public record ComparedRecordPlan(RecordPlan recording, String name, Chain old, SaveComparer comparer) implements Plan {
    @Override
    public Assessment assess(History history) {
        Assessment recorded = recording.assess(history);
        Optional<Attempt> parting = recorded.counted().stream()
                .map(Assessment.Counted::attempt)
                .filter(attempt -> !likeness(attempt).alike())
                .findFirst();
        ChainComparison comparison = parting.map(this::partingAt)
                .orElse(new ChainComparison(
                        name, recording.seedTurn() + recorded.counted().size(), null, List.of(), List.of()));
        String outcome = parting.map(attempt ->
                        "it parts from " + name + " at turn " + attempt.job().turn() + ": "
                                + (likeness(attempt) instanceof SaveComparer.RelabellingRefused
                                        ? "new fleets got each other's ids"
                                        : Phrases.differences(comparison.differences())))
                .orElse("every turn is the same as in " + name);
        boolean sameBuild = old.origin() != null && old.origin().build().equals(recording.build());
        return recorded.with(
                        recorded.next() instanceof Conclusion end
                                        && end.verdict().passes()
                                ? Conclusion.of(
                                        end.verdict(),
                                        end.reason() + "; " + outcome + (sameBuild ? "; both have the same build" : ""))
                                : recorded.next(),
                        List.of(),
                        recorded.progress())
                .with(new Assessment.Aside(List.of(), null, comparison));
    }

    private SaveComparer.Likeness likeness(Attempt attempt) {
        Chain.Entry entry = old.entry(attempt.job().turn());
        return entry.root().equals(attempt.played().root())
                ? new SaveComparer.Same()
                : comparer.compare(
                        attempt.job().input(), entry.save(), attempt.played().save());
    }

    private ChainComparison partingAt(Attempt attempt) {
        int turn = attempt.job().turn();
        SaveComparer.Changes changes = comparer.changes(
                attempt.job().input(), old.entry(turn).save(), attempt.played().save());
        return new ChainComparison(name, turn - 1, turn, changes.subsystems(), changes.leaves());
    }
}
