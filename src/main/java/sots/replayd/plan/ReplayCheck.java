package sots.replayd.plan;

import java.util.List;
import java.util.Optional;
import sots.replayd.attempt.Attempt;
import sots.replayd.attempt.Job;
import sots.replayd.attempt.Purpose;

/**
 * Judges one recorded turn by its replay. The recording loaded many saves in one process, and the replay plays on, so
 * either may hold state from earlier turns. Where they differ, fresh processes decide.
 */
final class ReplayCheck {
    private final AttemptCounter counter;
    private final SaveComparer comparer;
    private final Attempt recorded;
    private final List<Attempt> attempts;
    private final Job job;

    sealed interface Ruling {}

    /** More must be played, or the recording has its verdict. */
    record Undecided(Assessment.Next next) implements Ruling {}

    record Upheld(Attempt witness) implements Ruling {}

    /** Two other processes agree on another state, and {@code fresh} is one that loaded nothing else. */
    record Overruled(Attempt fresh) implements Ruling {}

    ReplayCheck(AttemptCounter counter, SaveComparer comparer, Attempt recorded, boolean playOn, boolean stayOnMap) {
        this.counter = counter;
        this.comparer = comparer;
        this.recorded = recorded;
        Job loading = Job.loading(
                recorded.job().turn(),
                Purpose.Standard.REPLAY,
                recorded.job().build(),
                recorded.job().input(),
                recorded.played().preTurnSave());
        attempts = counter.attemptsAt(loading).stream()
                .filter(attempt -> attempt.job().input().equals(loading.input()))
                .toList();
        job = loading.starting(playOn ? Job.Start.CONTINUE : Job.Start.FRESH).staying(stayOnMap);
    }

    Ruling run() {
        JobAttempts tally = counter.tally(job, attempts);
        // A second load in a process is the very thing that is in doubt.
        List<Attempt> plays = tally.counted().stream()
                .filter(attempt -> attempt.reached() != Attempt.Reached.LOADED)
                .toList();
        List<Attempt> fresh =
                plays.stream().filter(attempt -> !attempt.playedOn()).toList();
        if (fresh.isEmpty()) {
            return plays.stream()
                    .filter(attempt -> alike(recorded, attempt))
                    .findFirst()
                    .<Ruling>map(Upheld::new)
                    .orElseGet(() -> new Undecided(tally.again()));
        }
        Attempt decider = fresh.getFirst();
        if (alike(recorded, decider)) {
            return new Upheld(decider);
        }
        if (recorded.reached() == Attempt.Reached.LAUNCHED
                || comparer.compare(recorded, decider) instanceof SaveComparer.RelabellingRefused) {
            return new Undecided(Phrases.unstable(recorded, decider, comparer, ""));
        }
        if (plays.stream().filter(attempt -> alike(decider, attempt)).count() >= 2) {
            return new Overruled(decider);
        }
        return new Undecided(fresh.size() < 2 ? tally.again() : Phrases.unstable(decider, fresh.get(1), comparer, ""));
    }

    /** Whether playing on gave the state of that attempt. Empty if no attempt that played on has counted. */
    Optional<Boolean> playsOnTo(Attempt kept) {
        return attempts.stream()
                .filter(attempt -> attempt.playedOn() && counter.clean(attempt))
                .findFirst()
                .map(attempt -> alike(kept, attempt));
    }

    boolean triedToPlayOn() {
        return attempts.stream().anyMatch(Attempt::playedOn);
    }

    private boolean alike(Attempt a, Attempt b) {
        return comparer.compare(a, b).alike();
    }
}
