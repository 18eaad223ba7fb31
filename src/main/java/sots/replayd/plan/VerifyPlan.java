package sots.replayd.plan;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import sots.replayd.attempt.Attempt;
import sots.replayd.attempt.Job;
import sots.replayd.chain.Chain;
import sots.replayd.shim.Build;
import sots.replayd.store.Sha;

/** Plays each turn from its recorded input. Only the earliest turn that fails is reported, once all before it match. */
public record VerifyPlan(
        Chain chain,
        Build build,
        int firstTurn,
        int lastTurn,
        boolean continuous,
        List<String> requiredHooks,
        List<String> allowedIdle,
        SaveComparer comparer)
        implements Plan {

    /** The job that plays one turn of a chain. */
    static Job job(Chain chain, int turn, String purpose, Build build) {
        Sha input = chain.entry(turn - 1).save();
        return new Job(
                turn,
                purpose,
                build,
                input,
                requireNonNullElse(chain.entry(turn).preTurnSave(), input),
                Job.Start.LOAD,
                null);
    }

    static Optional<String> settingsUnlike(Chain chain, Build build) {
        return Optional.ofNullable(chain.origin())
                .flatMap(origin -> build.config().differenceFrom(origin.cfg()));
    }

    @Override
    public Assessment assess(History history) {
        AttemptCounter counter = new AttemptCounter(history, comparer);
        Continuation continuation = new Continuation(continuous, counter, comparer);
        HookCheck hooks = new HookCheck(
                build.config(),
                requiredHooks,
                !isOwnBuild() || requireNonNull(chain.origin()).buildId() != null);
        List<Assessment.Counted> matched = new ArrayList<>();
        List<Job> wanted = new ArrayList<>();
        Conclusion conclusion = null;
        for (int turn = firstTurn; turn <= lastTurn; turn++) {
            Job job = job(chain, turn, "verify", build);
            Sha expected = chain.entry(turn).save();
            List<Attempt> attempts = counter.attemptsAt(job).stream()
                    .filter(attempt ->
                            history.recent(attempt) || hooks.unsound(attempt).isEmpty())
                    .toList();
            JobAttempts tally =
                    counter.tally(continuation.next(job, attempts), continuation.usable(attempts, expected));
            TurnCheck check = new TurnCheck(chain, tally, counter, comparer);
            Optional<Assessment.Counted> match = check.match();
            Optional<Conclusion> despiteTheState = tally.counted().stream()
                    .flatMap(attempt -> hooks.missingTrace(attempt).stream())
                    .findFirst()
                    .or(() -> match.flatMap(counted -> hooks.unsound(counted.attempt())))
                    .map(why -> Conclusion.of(Verdict.INCOMPLETE, why))
                    .or(() -> match.flatMap(unused -> continuation.faultThatDidNotComeAgain(attempts, expected)));
            if (match.isPresent() && despiteTheState.isEmpty()) {
                matched.add(match.get());
                continuation.matchedAfterAll(attempts, expected);
                continue;
            }
            Assessment.Next next = despiteTheState.isPresent() ? despiteTheState.get() : check.next();
            if (next instanceof Assessment.Play play) {
                wanted.addAll(play.jobs());
            } else {
                conclusion = ((Conclusion) next).namingFirst(settingsUnlike(chain, build));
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
        boolean whole = matched.size() == chain.turnCount();
        String tested = matched.size() + " of " + chain.turnCount() + " turns"
                + (whole ? " (" : " (only ") + firstTurn + ".." + lastTurn + ")"
                + (relabelled == 0 ? "" : ", " + relabelled + " of them modulo pi")
                + (isOwnBuild() ? "; the chain's own build; " : "; ")
                + hooks.inWords(matched);
        return hooks.untested(matched)
                .or(() -> whole ? hooks.idleThoughNamed(matched, allowedIdle) : Optional.empty())
                .map(why -> Conclusion.of(Verdict.INCOMPLETE, "every root matches, but " + why))
                .orElse(Conclusion.of(Verdict.MATCH, tested));
    }

    private boolean isOwnBuild() {
        return chain.origin() != null && chain.origin().build().equals(build);
    }
}
