package sots.replayd.run;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import sots.replayd.attempt.Attempt;
import sots.replayd.attempt.Job;
import sots.replayd.plan.Assessment;
import sots.replayd.plan.Conclusion;
import sots.replayd.plan.History;
import sots.replayd.shim.Build;

/**
 * What follows from a run's log at one moment. It never changes, so any thread may read it.
 *
 * @param build empty until a runner has been inspected
 * @param conclusion the verdict, once the run has one. Its runners may still have to be restored
 */
public record RunState(
        RunFolder folder,
        Request request,
        History history,
        Optional<Build> build,
        Assessment assessment,
        List<String> notes,
        Optional<Conclusion> conclusion) {
    public List<Attempt> attempts() {
        return history.attempts();
    }

    /** The jobs that may be played now, the most urgent first. */
    public List<Job> jobs() {
        return conclusion.isEmpty() && assessment.next() instanceof Assessment.Play play ? play.jobs() : List.of();
    }

    /** By the median of the latest turns, which a launch or a retry among them does not move. Null before the first,
     * and while turns are played again. */
    public @Nullable Long estimateSeconds(int runners) {
        List<Assessment.Counted> counted = assessment.counted();
        if (counted.isEmpty()
                || counted.size() >= request.task().turnsTotal()
                || assessment.progress() instanceof Assessment.Confirming
                || assessment.progress() instanceof Assessment.Bisecting) {
            return null;
        }
        long[] latest = counted.subList(Math.max(0, counted.size() - 5), counted.size()).stream()
                .mapToLong(turn -> turn.attempt().millis())
                .sorted()
                .toArray();
        int rounds = (Math.max(0, request.task().turnsTotal() - counted.size()) + runners - 1) / runners;
        return latest[(latest.length - 1) / 2] * rounds / 1000;
    }
}
