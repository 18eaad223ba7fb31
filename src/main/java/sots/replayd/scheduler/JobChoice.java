package sots.replayd.scheduler;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import sots.replayd.attempt.Job;

/** Which of a run's free jobs a VM takes. */
final class JobChoice {
    private JobChoice() {}

    static Optional<Job> among(List<Job> free, int vm, @Nullable Integer lastTurn, boolean othersAtWork) {
        Optional<Job> own =
                free.stream().filter(job -> job.vm() != null && job.vm() == vm).findFirst();
        if (own.isPresent() || free.isEmpty()) {
            return own;
        }
        if (free.get(0).start() != Job.Start.CONTINUE) {
            return Optional.of(free.get(0));
        }
        return free.stream()
                .filter(job -> lastTurn != null && job.turn() == lastTurn + 1)
                .findFirst()
                .or(() -> Optional.of(othersAtWork ? middleOfLongestStretch(free) : free.get(0)));
    }

    /** Playing on pays only along consecutive turns, so a newcomer starts as far from the others as it can. */
    private static Job middleOfLongestStretch(List<Job> free) {
        int bestStart = 0;
        int bestLength = 0;
        for (int start = 0, end = 1; end <= free.size(); end++) {
            if (end == free.size() || free.get(end).turn() != free.get(end - 1).turn() + 1) {
                if (end - start > bestLength) {
                    bestStart = start;
                    bestLength = end - start;
                }
                start = end;
            }
        }
        return free.get(bestStart + bestLength / 2);
    }
}
