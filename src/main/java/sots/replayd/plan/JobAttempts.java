package sots.replayd.plan;

import java.util.List;
import java.util.Optional;
import sots.replayd.attempt.Attempt;
import sots.replayd.attempt.Job;

/**
 * The attempts at one job.
 *
 * @param wasted those since the last resume that failed or are suspect
 */
record JobAttempts(Job job, List<Attempt> counted, List<Attempt> wasted, boolean tried, int vms) {
    private static final int MOST_WASTED = 7;

    /** Joins what several jobs need next: the first conclusion among them, or else all that they want played. */
    static Assessment.Next together(List<Assessment.Next> wishes) {
        return wishes.stream()
                .filter(Conclusion.class::isInstance)
                .findFirst()
                .orElseGet(() -> new Assessment.Play(wishes.stream()
                        .flatMap(wish -> ((Assessment.Play) wish).jobs().stream())
                        .toList()));
    }

    /** Asks for one more attempt, unless the ones so far show that it is no use. */
    Assessment.Next again(Job wanted) {
        return stopForShim().or(this::stopForDialog).orElseGet(() -> againDespiteDialogs(wanted));
    }

    Assessment.Next again() {
        return again(job);
    }

    Assessment.Next againDespiteDialogs(Job wanted) {
        return stopForShim()
                .or(this::stopAtLimit)
                .orElseGet(() -> Assessment.Play.of(tried ? wanted.starting(Job.Start.FRESH) : wanted));
    }

    /** The attempts at which the game died, hung or did not start. */
    List<Attempt> crashes() {
        return wasted.stream().filter(Attempt::crashed).toList();
    }

    List<Attempt> failures() {
        return wasted.stream()
                .filter(attempt -> attempt.outcome() instanceof Attempt.Failed)
                .toList();
    }

    private Optional<Assessment.Next> stopForShim() {
        return failures().stream()
                .filter(attempt -> attempt.failed().cause() == Attempt.Cause.SHIM)
                .findFirst()
                .map(attempt ->
                        Conclusion.of(Verdict.INCOMPLETE, attempt.failed().reason()));
    }

    /** Ends the run if an unknown screen has come twice. With several VMs it must come on two, or it may be one VM's fault. */
    private Optional<Assessment.Next> stopForDialog() {
        List<Attempt> failures = failures();
        if (failures.size() < 2) {
            return Optional.empty();
        }
        Attempt last = failures.getLast();
        Attempt before = failures.get(failures.size() - 2);
        boolean cameBack = last.failed().unknownScreen()
                && before.failed().unknownScreen()
                && last.failed().step().equals(before.failed().step())
                && (vms == 1 || last.vm() != before.vm());
        return cameBack
                ? Optional.of(
                        Conclusion.of(
                                Verdict.INCOMPLETE,
                                "turn " + job.turn() + ": an unknown screen came twice. " + Phrases.failure(last)
                                        + ". If it is a dialog, teach its answer on the run's page of the dashboard, and resume"))
                : Optional.empty();
    }

    private Optional<Assessment.Next> stopAtLimit() {
        if (wasted.size() < MOST_WASTED) {
            return Optional.empty();
        }
        return Optional.of(Conclusion.of(
                Verdict.INCOMPLETE,
                "turn " + job.turn() + ": " + wasted.size() + " attempts did not count. The last: "
                        + Phrases.failure(wasted.getLast())));
    }
}
