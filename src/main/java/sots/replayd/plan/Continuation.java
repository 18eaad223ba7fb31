package sots.replayd.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import sots.replayd.attempt.Attempt;
import sots.replayd.attempt.Job;

/** The rules of {@code --continuous}, for one pass over a run. Going on without a load can only ever prove a match. */
final class Continuation {
    private static final int MOST_SUSPECTS = 3;

    private final AttemptCounter counter;
    private final ChainJudge judge;
    private final List<String> notes = new ArrayList<>();
    private boolean on;
    private int suspects;

    Continuation(boolean on, AttemptCounter counter, ChainJudge judge) {
        this.on = on;
        this.counter = counter;
        this.judge = judge;
    }

    /** Only a turn's first attempt may go on from the turn before. */
    Job next(Job job, List<Attempt> attempts) {
        return on && attempts.isEmpty() ? job.starting(Job.Start.CONTINUE) : job;
    }

    /** Leaves out what must not weigh against the build. */
    List<Attempt> usable(List<Attempt> attempts) {
        return attempts.stream()
                .filter(attempt -> attempt.reached() != Attempt.Reached.CONTINUED
                        || (counter.clean(attempt) && judge.likeness(attempt) instanceof SaveComparer.Same))
                // On the map, nothing shows whether a doubled End Turn has added the next turn's calls to the trace.
                .filter(attempt -> attempt.job().start() != Job.Start.CONTINUE
                        || HookCheck.faults(attempt).isEmpty()
                        || (counter.clean(attempt) && !judge.likeness(attempt).alike()))
                .toList();
    }

    /** Takes note of a turn that has matched, perhaps only after a load. */
    void matchedAfterAll(List<Attempt> attempts) {
        for (Attempt attempt : attempts) {
            if (on
                    && attempt.reached() == Attempt.Reached.CONTINUED
                    && attempt.outcome() instanceof Attempt.Played
                    && !judge.likeness(attempt).alike()
                    && (counter.clean(attempt) || ++suspects == MOST_SUSPECTS)) {
                on = false;
                notes.add("turn " + attempt.job().turn()
                        + " differed when played on from the turn before, and matched when loaded:"
                        + " the game holds state that its saves do not. Every later turn is loaded");
            }
        }
    }

    /** For a turn that has matched with no fault. A lab fault might have caused the earlier one, so it convicts nobody. */
    Optional<Conclusion> faultThatDidNotComeAgain(List<Attempt> attempts) {
        return attempts.stream()
                .filter(attempt -> attempt.job().start() == Job.Start.CONTINUE
                        && counter.clean(attempt)
                        && !HookCheck.faults(attempt).isEmpty())
                .findFirst()
                .map(attempt -> Conclusion.of(
                        Verdict.UNSTABLE,
                        "turn " + attempt.job().turn() + ": " + HookCheck.firstFault(attempt)
                                + (attempt.reached() == Attempt.Reached.CONTINUED ? " while playing on" : "")
                                + ", and not when the turn was loaded again",
                        judge.divergence(attempt)));
    }

    List<String> notes() {
        return notes;
    }
}
