package sots.replayd.plan;

import java.util.ArrayList;
import java.util.List;
import sots.replayd.attempt.Attempt;
import sots.replayd.attempt.Job;
import sots.replayd.attempt.Purpose;
import sots.replayd.shim.Build;
import sots.replayd.store.Sha;

/** Plays two turns, so that what varies from turn to turn can be told from what does not. */
public record CalibrationPlan(Build build, Sha seed, int seedTurn, SaveComparer comparer) implements Plan {
    public static final int TURNS = 2;

    /** A game may often open its window elsewhere than the recipe expects, so it gets several launches. */
    private static final int MOST_FAILURES = 6;

    @Override
    public Assessment assess(History history) {
        // What an attempt saw is held in memory, so those before a restart or a resume are of no use.
        List<Attempt> recent = history.recentAttempts();
        AttemptCounter counter =
                new AttemptCounter(new History(recent, history.resumedAfter(), history.vms()), comparer);
        List<Assessment.Counted> counted = new ArrayList<>();
        Sha input = seed;
        while (counted.size() < TURNS) {
            JobAttempts tally = counter.tally(
                    Job.loading(seedTurn + counted.size() + 1, Purpose.Standard.CALIBRATE, build, input, input));
            if (tally.counted().isEmpty()) {
                List<Attempt> failures = tally.failures();
                Assessment.Next next = failures.size() < MOST_FAILURES
                        ? again(tally)
                        : Conclusion.of(
                                Verdict.INCOMPLETE,
                                "turn " + tally.job().turn() + " failed " + MOST_FAILURES
                                        + " times, so nothing was kept. The last: "
                                        + Phrases.failure(failures.get(MOST_FAILURES - 1)));
                return new Assessment(next, counted, counter.notes());
            }
            counted.add(new Assessment.Counted(tally.counted().getFirst()));
            input = tally.counted().getFirst().played().save();
        }
        return new Assessment(Conclusion.of(Verdict.CALIBRATED, "both turns counted"), counted, counter.notes());
    }

    /** Any screen is unknown until it is learned, so only one that comes while a file is waited for is taken for a dialog. */
    private static Assessment.Next again(JobAttempts tally) {
        boolean inTheTurn =
                tally.failures().stream().allMatch(attempt -> attempt.failed().expected() == null);
        return inTheTurn ? tally.again() : tally.againDespiteDialogs(tally.job());
    }
}
