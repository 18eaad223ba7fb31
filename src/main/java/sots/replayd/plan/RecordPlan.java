package sots.replayd.plan;

import java.util.ArrayList;
import java.util.List;
import sots.replayd.attempt.Attempt;
import sots.replayd.attempt.Job;
import sots.replayd.attempt.Purpose;
import sots.replayd.shim.Build;
import sots.replayd.store.Sha;

/** Plays {@code turns} turns, each from the save of the one before. The first is played twice, in two processes. */
public record RecordPlan(Build build, Sha seed, int seedTurn, int turns, SaveComparer comparer) implements Plan {
    @Override
    public Assessment assess(History history) {
        AttemptCounter counter = new AttemptCounter(history, comparer);
        List<Assessment.Counted> counted = new ArrayList<>();
        Sha input = seed;
        while (counted.size() < turns) {
            Job job = new Job(
                    seedTurn + counted.size() + 1, Purpose.Standard.RECORD, build, input, input, Job.Start.LOAD, null);
            JobAttempts tally = counter.tally(job);
            List<Attempt> plays = tally.counted();
            if (plays.size() < (counted.isEmpty() ? 2 : 1)) {
                return new Assessment(tally.again(), counted, counter.notes());
            }
            if (counted.isEmpty()
                    && !comparer.compare(plays.get(0), plays.get(1)).alike()) {
                Conclusion unstable =
                        Phrases.unstable(plays.get(0), plays.get(1), comparer, " Are the AI's seeds pinned?");
                return new Assessment(unstable, counted, counter.notes());
            }
            counted.add(new Assessment.Counted(plays.get(0), null));
            input = plays.get(0).played().save();
        }
        String reason = turns + " of " + turns + " turns, from turn " + seedTurn + " to turn " + (seedTurn + turns);
        return new Assessment(Conclusion.of(Verdict.RECORDED, reason), counted, counter.notes());
    }
}
