package sots.replayd.plan;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import sots.replayd.attempt.Attempt;
import sots.replayd.attempt.Job;
import sots.replayd.attempt.Purpose;
import sots.replayd.chain.ChainFacts;
import sots.replayd.shim.Build;

/** Plays each turn from the chain's state before it. Only the earliest turn that fails is reported, once all before it match. */
public record VerifyPlan(ChainJudge judge, Build build, int firstTurn, int lastTurn, VerifyOptions options)
        implements Plan {
    @Override
    public Assessment assess(History history) {
        return new VerifyPass(history).run();
    }

    /** One pass over the turns, with what it has found so far. */
    private final class VerifyPass {
        private final History history;
        private final AttemptCounter counter;
        private final PlayOnChoice playOn;
        private final HookCheck hooks;
        private final List<Assessment.Counted> matched = new ArrayList<>();
        private int cannotPlayOnFrom = Integer.MAX_VALUE;

        VerifyPass(History history) {
            this.history = history;
            counter = new AttemptCounter(history, judge.comparer());
            playOn = new PlayOnChoice(judge.chain(), build.config(), options, history);
            hooks = new HookCheck(
                    build.config(),
                    options.requireHook(),
                    !judge.isOwn(build)
                            || requireNonNull(judge.chain().origin()).buildId() != null);
        }

        Assessment run() {
            List<Job> wanted = new ArrayList<>();
            Conclusion conclusion = null;
            Optional<Attempt> wrong = Optional.empty();
            // Whatever follows a turn that differs will not be reported.
            for (int turn = firstTurn; turn <= lastTurn && conclusion == null && wrong.isEmpty(); turn++) {
                Job job = judge.job(turn, Purpose.Standard.VERIFY, build);
                TurnAttempts attempts = attemptsAt(job);
                Assessment.Next next = judgeTurn(job, attempts).orElse(null);
                if (next instanceof Assessment.Play play) {
                    wanted.addAll(play.jobs());
                } else if (next instanceof Conclusion end) {
                    conclusion = end.namingFirst(judge.settingsUnlike(build));
                }
                wrong = next == null ? Optional.empty() : attempts.firstWrong();
            }
            return new Assessment(
                    !wanted.isEmpty() ? new Assessment.Play(wanted) : conclusion != null ? conclusion : allMatched(),
                    matched,
                    Stream.of(counter.notes(), playOn.notes(), hooks.notes(matched))
                            .flatMap(List::stream)
                            .toList(),
                    wrong.<Assessment.Progress>map(attempt -> new Assessment.Confirming(judge.divergence(attempt)))
                            .orElseGet(Assessment.PlayingTurns::new),
                    judge.isOwn(build) ? learned() : ChainFacts.NONE,
                    Set.of());
        }

        private TurnAttempts attemptsAt(Job job) {
            return new TurnAttempts(
                    judge,
                    counter,
                    counter.attemptsAt(job).stream()
                            // A resume plays a turn again whose trace could not be relied on.
                            .filter(attempt -> history.recent(attempt)
                                    || hooks.unsound(attempt).isEmpty())
                            .filter(attempt ->
                                    !(playOn.loadsEveryTurn() && attempt.playedOn() && judge.passes(attempt)))
                            .toList());
        }

        /** Empty once the turn has matched. */
        private Optional<Assessment.Next> judgeTurn(Job job, TurnAttempts attempts) {
            JobAttempts tally = counter.tally(howToPlay(job, attempts), attempts.usable());
            TurnCheck check = new TurnCheck(judge, tally, counter);
            Optional<Assessment.Counted> match = check.match();
            Optional<String> unsound = tally.counted().stream()
                    .flatMap(attempt -> hooks.missingTrace(attempt).stream())
                    .findFirst()
                    .or(() -> match.flatMap(counted -> hooks.unsound(counted.attempt())));
            if (unsound.isPresent()) {
                return Optional.of(Conclusion.of(Verdict.INCOMPLETE, unsound.get()));
            }
            if (match.isEmpty()) {
                return Optional.of(check.next());
            }
            Optional<Assessment.Next> despiteTheMatch = earlierFailure(job.turn(), attempts);
            if (despiteTheMatch.isEmpty()) {
                matched.add(match.get());
            }
            return despiteTheMatch;
        }

        /** Only a turn's first attempt is played on. One that is to confirm a difference goes back to the menu. */
        private Job howToPlay(Job job, TurnAttempts attempts) {
            int turn = job.turn();
            Job staying = job.staying(turn < lastTurn
                    && playOn.playsOn(turn + 1)
                    && attempts.firstWrong().isEmpty());
            if (attempts.all().isEmpty()) {
                return playOn.playsOn(turn) ? staying.starting(Job.Start.CONTINUE) : staying;
            }
            return attempts.firstWrong().map(job::beside).orElse(staying.starting(Job.Start.FRESH));
        }

        /** For a turn that has matched when loaded, after an attempt that did not count against the build by itself. */
        private Optional<Assessment.Next> earlierFailure(int turn, TurnAttempts attempts) {
            Optional<Attempt> loaded =
                    attempts.firstWrong().filter(attempt -> !attempt.playedOn() && judge.matches(attempt));
            if (loaded.isPresent()) {
                return Optional.of(Conclusion.of(
                        Verdict.UNSTABLE,
                        "turn " + turn + ": the root matches, but " + HookCheck.firstFault(loaded.get())
                                + " once, and not when the turn was played again",
                        judge.divergence(loaded.get())));
            }
            PlayedOnCheck.Finding finding = attempts.failedWhenPlayedOn()
                    .map(attempt -> new PlayedOnCheck(judge, counter, attempt).run())
                    .orElse(null);
            if (finding instanceof PlayedOnCheck.CannotPlayOn cannot) {
                playOn.giveUp(cannot.why());
                cannotPlayOnFrom = Math.min(cannotPlayOnFrom, turn);
            }
            return finding instanceof PlayedOnCheck.NotPassed notPassed
                    ? Optional.of(notPassed.next())
                    : Optional.empty();
        }

        private ChainFacts learned() {
            Map<Integer, Boolean> playsOn = new HashMap<>();
            for (Assessment.Counted counted : matched) {
                Attempt attempt = counted.attempt();
                if (attempt.playedOn() || attempt.job().turn() >= cannotPlayOnFrom) {
                    playsOn.put(attempt.job().turn(), attempt.playedOn());
                }
            }
            return HookCheck.facts(
                    playsOn, matched.stream().map(Assessment.Counted::attempt).toList());
        }

        private Conclusion allMatched() {
            long relabelled =
                    matched.stream().filter(turn -> turn.relabelling() != null).count();
            long loaded =
                    matched.stream().filter(turn -> !turn.attempt().playedOn()).count();
            int turns = judge.chain().turnCount();
            boolean whole = matched.size() == turns;
            String tested = matched.size() + " of " + turns + " turns" + (whole ? " (" : " (only ") + firstTurn + ".."
                    + lastTurn + ")"
                    + (relabelled == 0 ? "" : ", " + relabelled + " of them modulo pi")
                    + (judge.isOwn(build) ? "; the chain's own build; " : "; ") + hooks.inWords(matched)
                    + "; " + loaded + " loaded, " + (matched.size() - loaded) + " played on";
            return hooks.untested(matched)
                    .or(() -> whole ? hooks.idleThoughNamed(matched, options.allowIdle()) : Optional.empty())
                    .map(why -> Conclusion.of(Verdict.INCOMPLETE, "every root matches, but " + why))
                    .orElse(Conclusion.of(Verdict.MATCH, tested));
        }
    }
}
