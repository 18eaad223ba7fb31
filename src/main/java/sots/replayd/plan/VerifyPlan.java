package sots.replayd.plan;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import sots.replayd.attempt.Attempt;
import sots.replayd.attempt.Job;
import sots.replayd.attempt.Purpose;
import sots.replayd.shim.Build;

/** Plays each turn from its recorded input. Only the earliest turn that fails is reported, once all before it match. */
public record VerifyPlan(ChainJudge judge, Build build, int firstTurn, int lastTurn, VerifyOptions options)
        implements Plan {
    @Override
    public Assessment assess(History history) {
        AttemptCounter counter = new AttemptCounter(history, judge.comparer());
        Continuation continuation = new Continuation(options.continuous(), counter, judge);
        HookCheck hooks = new HookCheck(
                build.config(),
                options.requireHook(),
                !judge.isOwn(build) || requireNonNull(judge.chain().origin()).buildId() != null);
        List<Assessment.Counted> matched = new ArrayList<>();
        List<Job> wanted = new ArrayList<>();
        Conclusion conclusion = null;
        for (int turn = firstTurn; turn <= lastTurn; turn++) {
            Job job = judge.job(turn, Purpose.Standard.VERIFY, build);

            List<Attempt> attempts = counter.attemptsAt(job).stream()
                    .filter(attempt ->
                            history.recent(attempt) || hooks.unsound(attempt).isEmpty())
                    .toList();
            JobAttempts tally = counter.tally(continuation.next(job, attempts), continuation.usable(attempts));
            TurnCheck check = new TurnCheck(judge, tally, counter);
            Optional<Assessment.Counted> match = check.match();
            Optional<Conclusion> despiteTheState = tally.counted().stream()
                    .flatMap(attempt -> hooks.missingTrace(attempt).stream())
                    .findFirst()
                    .or(() -> match.flatMap(counted -> hooks.unsound(counted.attempt())))
                    .map(why -> Conclusion.of(Verdict.INCOMPLETE, why))
                    .or(() -> match.flatMap(unused -> continuation.faultThatDidNotComeAgain(attempts)));
            if (match.isPresent() && despiteTheState.isEmpty()) {
                matched.add(match.get());
                continuation.matchedAfterAll(attempts);
                continue;
            }
            Assessment.Next next = despiteTheState.isPresent() ? despiteTheState.get() : check.next();
            if (next instanceof Assessment.Play play) {
                wanted.addAll(play.jobs());
            } else {
                conclusion = ((Conclusion) next).namingFirst(judge.settingsUnlike(build));
            }
            // Whatever follows a turn that differs will not be reported.
            if (conclusion != null || !tally.counted().isEmpty()) {
                break;
            }
        }
        List<String> notes = Stream.of(counter.notes(), continuation.notes(), hooks.notes(matched))
                .flatMap(List::stream)
                .toList();
        if (!wanted.isEmpty()) {
            return new Assessment(new Assessment.Play(wanted), matched, notes);
        }
        return new Assessment(conclusion != null ? conclusion : allMatched(matched, hooks), matched, notes);
    }

    private Conclusion allMatched(List<Assessment.Counted> matched, HookCheck hooks) {
        long relabelled =
                matched.stream().filter(turn -> turn.relabelling() != null).count();
        boolean whole = matched.size() == judge.chain().turnCount();
        String tested = matched.size() + " of " + judge.chain().turnCount() + " turns"
                + (whole ? " (" : " (only ") + firstTurn + ".." + lastTurn + ")"
                + (relabelled == 0 ? "" : ", " + relabelled + " of them modulo pi")
                + (judge.isOwn(build) ? "; the chain's own build; " : "; ")
                + hooks.inWords(matched);
        return hooks.untested(matched)
                .or(() -> whole ? hooks.idleThoughNamed(matched, options.allowIdle()) : Optional.empty())
                .map(why -> Conclusion.of(Verdict.INCOMPLETE, "every root matches, but " + why))
                .orElse(Conclusion.of(Verdict.MATCH, tested));
    }
}
