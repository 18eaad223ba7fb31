package sots.replayd.plan;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import sots.replayd.attempt.Attempt;
import sots.replayd.attempt.Purpose;

/**
 * All that a plan may go by.
 *
 * @param resumedAfter the number of the last attempt before the run was last resumed; limits count from there
 * @param vms how many VMs the lab has
 */
public record History(List<Attempt> attempts, int resumedAfter, int vms) {
    Map<Integer, List<Attempt>> byTurn() {
        return attempts.stream()
                .collect(Collectors.groupingBy(attempt -> attempt.job().turn()));
    }

    public int lastNumber() {
        return attempts.stream().mapToInt(Attempt::number).max().orElse(0);
    }

    /** The attempts since the run was started or resumed. */
    public List<Attempt> recentAttempts() {
        return attempts.stream().filter(this::recent).toList();
    }

    /** The turn of the save that was last loaded in the process that played this attempt. */
    int loadedBefore(Attempt attempt) {
        return attempts.stream()
                        .filter(other ->
                                other.vm() == attempt.vm() && other.number() <= attempt.number() && !other.playedOn())
                        .max(Comparator.comparingInt(Attempt::number))
                        .orElse(attempt)
                        .job()
                        .turn()
                - 1;
    }

    History part(int from, int to) {
        return new History(attempts.subList(from, to), resumedAfter, vms);
    }

    /** One chain's share of a suite. */
    History of(String chain) {
        return new History(
                attempts.stream()
                        .filter(attempt -> chain.equals(attempt.job().chain()))
                        .toList(),
                resumedAfter,
                vms);
    }

    List<Attempt> attemptsFor(Purpose purpose) {
        return attempts.stream()
                .filter(attempt -> attempt.job().purpose().equals(purpose))
                .toList();
    }

    boolean recent(Attempt attempt) {
        return attempt.number() > resumedAfter;
    }
}
