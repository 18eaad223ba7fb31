package sots.replayd.plan;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import sots.replayd.attempt.Attempt;
import sots.replayd.attempt.Job;
import sots.replayd.attempt.Purpose;
import sots.replayd.shim.Build;
import sots.replayd.shim.Trace;
import sots.replayd.store.Sha;

/**
 * Plays one turn under each of some settings, and compares each result with the first. A setting that differs is
 * played again, and so is the first, so that a noisy game is not taken for the setting's effect.
 */
public record SweepPlan(Build build, Sha save, int saveTurn, List<Map<String, String>> settings, SaveComparer comparer)
        implements Plan {
    @Override
    public Assessment assess(History history) {
        AttemptCounter counter = new AttemptCounter(history, comparer);
        List<JobAttempts> tallies = settings.stream()
                .map(setting -> tally(job(setting), counter, history))
                .toList();
        List<Assessment.Counted> counted = tallies.stream()
                .flatMap(tally -> tally.counted().stream().limit(1))
                .map(attempt -> new Assessment.Counted(attempt))
                .toList();
        List<JobAttempts> open =
                tallies.stream().filter(tally -> tally.counted().isEmpty()).toList();
        List<JobAttempts> moved = open.isEmpty()
                ? tallies.stream()
                        .filter(tally -> !likeFirst(tallies, tally).alike())
                        .toList()
                : List.of();
        List<JobAttempts> toConfirm = moved.isEmpty()
                ? List.of()
                : Stream.concat(Stream.of(tallies.getFirst()), moved.stream()).toList();
        List<JobAttempts> faulty = tallies.stream()
                .filter(tally -> tally.counted().stream()
                        .anyMatch(attempt -> !HookCheck.faults(attempt).isEmpty()))
                .toList();
        List<Assessment.Next> wanted = Stream.concat(
                        open.stream(),
                        Stream.concat(toConfirm.stream(), faulty.stream())
                                .distinct()
                                .filter(tally -> tally.counted().size() < 2))
                .map(JobAttempts::again)
                .toList();
        Assessment.Next next =
                wanted.isEmpty() ? conclude(counted, moved, toConfirm, faulty) : JobAttempts.together(wanted);
        if (next instanceof Conclusion end) {
            next = new Conclusion(end.verdict(), end.reason(), end.divergence(), null, rows(tallies));
        }
        return new Assessment(next, counted, counter.notes());
    }

    /** A resume plays a setting again whose trace could not be relied on. */
    private static JobAttempts tally(Job job, AttemptCounter counter, History history) {
        HookCheck hooks = new HookCheck(job.build().config(), List.of(), true);
        return counter.tally(
                job,
                counter.attemptsAt(job).stream()
                        .filter(attempt -> history.recent(attempt)
                                || hooks.unsound(attempt).isEmpty())
                        .toList());
    }

    private Conclusion conclude(
            List<Assessment.Counted> counted,
            List<JobAttempts> moved,
            List<JobAttempts> confirmed,
            List<JobAttempts> faulty) {
        for (JobAttempts tally : confirmed) {
            if (!comparer.compare(tally.counted().getFirst(), tally.counted().get(1))
                    .alike()) {
                return Phrases.unstable(
                        tally.counted().getFirst(),
                        tally.counted().get(1),
                        comparer,
                        " The setting was " + tally.job().purpose() + ".");
            }
        }
        for (JobAttempts tally : moved) {
            if (likeFirst(confirmed, tally) instanceof SaveComparer.RelabellingRefused refused) {
                return Conclusion.of(
                        Verdict.UNSTABLE,
                        tally.job().purpose() + " differs from the first setting only in the ids of new fleets, but "
                                + refused.why());
            }
        }
        for (Assessment.Counted row : counted) {
            Job job = row.attempt().job();
            Optional<String> untested = notHeld(row.attempt())
                    .or(() -> new HookCheck(job.build().config(), List.of(), true).untested(List.of(row)));
            if (untested.isPresent()) {
                return Conclusion.of(Verdict.INCOMPLETE, job.purpose() + " tested nothing: " + untested.get());
            }
        }
        if (counted.stream().allMatch(row -> row.attempt().trace() == null)) {
            return Conclusion.of(
                    Verdict.INCOMPLETE,
                    "every setting has hooks=off, so nothing shows that the shim was loaded or read them");
        }
        if (!faulty.isEmpty()) {
            return hookFault(faulty.getFirst());
        }
        return moved.isEmpty()
                ? Conclusion.of(Verdict.IDENTICAL, "all " + settings.size() + " settings give one state")
                : Conclusion.of(
                        Verdict.DIVERGED,
                        moved.size() + " of " + settings.size() + " settings give another state than the first: "
                                + Phrases.some(moved.stream()
                                        .map(tally -> tally.job().purpose().toString())
                                        .toList()));
    }

    private Conclusion hookFault(JobAttempts tally) {
        List<Attempt> faulty = tally.counted().stream()
                .filter(attempt -> !HookCheck.faults(attempt).isEmpty())
                .toList();
        Attempt first = faulty.getFirst();
        return Conclusion.of(
                faulty.size() > 1 ? Verdict.DIVERGED : Verdict.UNSTABLE,
                "under " + tally.job().purpose() + ", " + HookCheck.firstFault(first)
                        + (faulty.size() > 1 ? "" : " in one of two plays"),
                Divergence.of(first, first.played().save(), comparer));
    }

    private static Optional<String> notHeld(Attempt attempt) {
        Trace trace = attempt.trace();
        return attempt.job()
                .build()
                .config()
                .forcedControlWord()
                .filter(word -> trace == null || !trace.held(word))
                .map(word -> "the trace's fpu_cw does not show that the control word held; it has "
                        + (trace == null ? "no records" : trace.controlWords()));
    }

    private List<Conclusion.SweepRow> rows(List<JobAttempts> tallies) {
        if (tallies.getFirst().counted().isEmpty()) {
            return List.of();
        }
        Sha first = tallies.getFirst().counted().getFirst().played().save();
        return tallies.stream()
                .filter(tally -> !tally.counted().isEmpty())
                .map(tally -> {
                    Attempt attempt = tally.counted().getFirst();
                    SaveComparer.Likeness likeness = likeFirst(tallies, tally);
                    return new Conclusion.SweepRow(
                            tally.job().purpose().toString(),
                            attempt.played().root(),
                            attempt.played().save(),
                            likeness.relabelling(),
                            likeness.alike()
                                    ? List.of()
                                    : comparer.changes(
                                                    save,
                                                    first,
                                                    attempt.played().save())
                                            .leaves(),
                            attempt.trace() == null
                                    ? List.of()
                                    : attempt.trace().controlWords());
                })
                .toList();
    }

    private SaveComparer.Likeness likeFirst(List<JobAttempts> tallies, JobAttempts tally) {
        return comparer.compare(
                tallies.getFirst().counted().getFirst(), tally.counted().getFirst());
    }

    private Job job(Map<String, String> setting) {
        String name = setting.entrySet().stream().map(Object::toString).collect(Collectors.joining(" "));
        return Job.loading(
                        saveTurn + 1,
                        new Purpose.Variant(name),
                        build.with(build.config().with(setting)),
                        save,
                        save)
                .starting(Job.Start.FRESH);
    }
}
