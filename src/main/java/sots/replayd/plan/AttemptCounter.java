package sots.replayd.plan;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import sots.replayd.attempt.Attempt;
import sots.replayd.attempt.Job;

/**
 * Says which attempts count. One whose pre-turn save was not as expected is suspect, and counts only if fresh processes
 * show that loading itself makes that change. It serves one pass over a run, and remembers such changes for later turns.
 */
final class AttemptCounter {
    private static final int WITNESSES = 3;

    private final History history;
    private final SaveComparer comparer;
    private final Map<Integer, List<Attempt>> byTurn;
    private final Set<String> loadingTouches = new TreeSet<>();

    AttemptCounter(History history, SaveComparer comparer) {
        this.history = history;
        this.comparer = comparer;
        byTurn = history.byTurn();
    }

    History history() {
        return history;
    }

    List<Attempt> attemptsAt(Job job) {
        return byTurn.getOrDefault(job.turn(), List.of()).stream()
                .filter(attempt -> attempt.job().purpose().equals(job.purpose()))
                .toList();
    }

    JobAttempts tally(Job job) {
        return tally(job, attemptsAt(job));
    }

    JobAttempts tally(Job job, List<Attempt> attempts) {
        List<Attempt> played = attempts.stream()
                .filter(attempt -> attempt.outcome() instanceof Attempt.Played)
                .toList();
        List<Attempt> counted = new ArrayList<>();
        for (int i = 0; i < played.size(); i++) {
            if (clean(played.get(i))) {
                counted.add(played.get(i));
            } else if (counted.isEmpty()) {
                counted.addAll(witnesses(played.subList(0, i + 1)));
            }
        }
        List<Attempt> wasted = attempts.stream()
                .filter(attempt -> history.recent(attempt) && !counted.contains(attempt))
                .toList();
        return new JobAttempts(job, counted, wasted, !attempts.isEmpty(), history.vms());
    }

    boolean clean(Attempt attempt) {
        return attempt.outcome() instanceof Attempt.Played played && loadingTouches.containsAll(played.touched());
    }

    List<String> notes() {
        return loadingTouches.isEmpty()
                ? List.of()
                : List.of("three fresh processes agree that loading a save changes " + Phrases.some(loadingTouches));
    }

    /** The suspect attempts from fresh processes that agree with the latest one. Empty unless there are three. */
    private List<Attempt> witnesses(List<Attempt> suspects) {
        Attempt latest = suspects.getLast();
        List<Attempt> agreeing = suspects.stream()
                .filter(attempt -> attempt.reached() == Attempt.Reached.LAUNCHED
                        && comparer.compare(attempt, latest).alike())
                .toList();
        if (agreeing.size() < WITNESSES) {
            return List.of();
        }
        Set<String> touchedInAll = new HashSet<>(latest.played().touched());
        agreeing.forEach(
                attempt -> touchedInAll.retainAll(new HashSet<>(attempt.played().touched())));
        loadingTouches.addAll(touchedInAll);
        return agreeing;
    }
}
