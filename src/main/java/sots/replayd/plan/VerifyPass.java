package sots.replayd.plan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import sots.replayd.attempt.Attempt;
import sots.replayd.attempt.Job;
import sots.replayd.attempt.Purpose;
import sots.replayd.chain.ChainFacts;
import sots.replayd.shim.ShimConfig;

/** One pass of a {@link VerifyPlan} over the attempts so far, turn by turn. */
final class VerifyPass {
    private final VerifyPlan plan;
    private final ChainJudge judge;
    private final History history;
    private final AttemptCounter counter;
    private final PlayOnChoice playOn;
    private final HookCheck hooks;
    private final Set<Integer> turns = new TreeSet<>();

    private final List<Job> wanted = new ArrayList<>();
    private final List<Assessment.Counted> matched = new ArrayList<>();
    private final List<Attempt> laterFailures = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();
    private @Nullable Conclusion conclusion;
    private @Nullable Attempt firstWrong;
    private int cannotPlayOnFrom = Integer.MAX_VALUE;

    VerifyPass(VerifyPlan plan, History history) {
        this.plan = plan;
        this.history = history;
        judge = plan.judge();
        counter = new AttemptCounter(history, judge.comparer());
        playOn = new PlayOnChoice(judge.chain(), plan.build().config(), plan.options(), history);
        hooks = plan.hooks();
        IntStream.rangeClosed(plan.firstTurn(), plan.lastTurn()).forEach(turns::add);
        if (plan.options().affected()) {
            leaveOutUnaffected();
        }
    }

    Assessment run() {
        for (int turn : turns) {
            Job job = judge.job(turn, Purpose.Standard.VERIFY, plan.build());
            if (conclusion == null && firstWrong == null) {
                takeInFull(job, attemptsAt(job));
            } else if (plan.options().keepGoing()
                    && (conclusion == null || conclusion.verdict() != Verdict.INCOMPLETE)) {
                takeOnce(job, attemptsAt(job));
            }
        }
        List<ChainJudge.PlayedSave> judged = Stream.of(
                        matched.stream().map(Assessment.Counted::attempt),
                        Stream.ofNullable(firstWrong),
                        laterFailures.stream())
                .flatMap(attempts -> attempts)
                .filter(attempt -> attempt.outcome() instanceof Attempt.Played)
                .map(ChainJudge.PlayedSave::of)
                .toList();
        return new Assessment(
                !wanted.isEmpty()
                        ? new Assessment.Play(wanted)
                        : conclusion != null ? conclusion : VerifyVerdict.of(plan, matched, history),
                matched,
                Stream.of(notes, counter.notes(), playOn.notes())
                        .flatMap(List::stream)
                        .toList(),
                firstWrong == null
                        ? new Assessment.PlayingTurns()
                        : new Assessment.Confirming(judge.divergence(firstWrong)),
                new Assessment.Aside(
                        laterFailures.stream().map(judge::divergence).toList(), judge.audit(judged), null),
                judge.isOwn(plan.build()) && !judge.hasRules() ? learned() : ChainFacts.NONE,
                Set.of());
    }

    private void leaveOutUnaffected() {
        ShimConfig config = plan.build().config();
        Set<String> hooksOfTheBuild = history.attemptsFor(Purpose.Standard.VERIFY).stream()
                .flatMap(attempt -> attempt.shimHooks().stream())
                .collect(Collectors.toSet());
        AffectedTurns affected = AffectedTurns.of(judge.chain(), config, hooksOfTheBuild);
        // Where every hook runs new code, only a trace tells which hooks the DLL has. So one turn is played in any
        // case.
        turns.removeIf(turn -> !affected.includes(turn)
                && !(turn == plan.firstTurn() && config.mode("").runsNewCode()));
        if (!affected.beyondTheChain().isEmpty()) {
            notes.add("every turn is played, since the chain's own build did not trace "
                    + Phrases.some(affected.beyondTheChain()));
        }
    }

    private TurnAttempts attemptsAt(Job job) {
        List<Attempt> all = counter.attemptsAt(job);
        // A second attempt after one that passed shows that every turn was to be loaded, at least for a while.
        boolean mustLoad = playOn.loadsEveryTurn() || all.size() > 1;
        return new TurnAttempts(
                judge,
                counter,
                all.stream()
                        // A resume plays a turn again whose trace could not be relied on.
                        .filter(attempt -> history.recent(attempt)
                                || hooks.unsound(attempt).isEmpty())
                        .filter(attempt -> !(mustLoad && attempt.playedOn() && judge.passes(attempt)))
                        .toList());
    }

    private void takeInFull(Job job, TurnAttempts attempts) {
        Assessment.Next next = judgeTurn(job, attempts).orElse(null);
        if (next instanceof Assessment.Play play) {
            wanted.addAll(play.jobs());
        } else if (next instanceof Conclusion end) {
            conclusion = end.namingFirst(judge.settingsUnlike(plan.build()));
        }
        firstWrong = next == null ? null : attempts.firstWrong().orElse(null);
    }

    /** A turn after the one that decides the verdict. Its first result is reported as it is, and so is its second crash. */
    private void takeOnce(Job job, TurnAttempts attempts) {
        JobAttempts tally = counter.tally(howToPlay(job, attempts), attempts.all());
        Optional<Attempt> result = tally.counted().stream()
                .findFirst()
                .or(() -> tally.crashes().stream().skip(1).findFirst());
        if (result.filter(judge::passes).isPresent()) {
            matched.add(judge.counted(result.get()));
        } else if (result.isPresent()) {
            laterFailures.add(result.get());
        } else if (tally.again() instanceof Assessment.Play play) {
            wanted.addAll(play.jobs());
        } else {
            notes.add("turn " + job.turn() + " could not be played, so nothing is known of it");
        }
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
        Job staying = job.staying(turns.contains(turn + 1) && playOn.playsOn(turn + 1));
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
            cannotPlayOnFrom = cannot.stateDiffers() ? Math.min(cannotPlayOnFrom, turn) : cannotPlayOnFrom;
        }
        return finding instanceof PlayedOnCheck.NotPassed notPassed ? Optional.of(notPassed.next()) : Optional.empty();
    }

    private ChainFacts learned() {
        Map<Integer, Boolean> playsOn = new HashMap<>();
        for (Assessment.Counted counted : matched) {
            Attempt attempt = counted.attempt();
            int turn = attempt.job().turn();
            // Later turns were not tried. Unless the chain knows better, the next verify should not pay to try them
            // either.
            if (attempt.playedOn()
                    || turn == cannotPlayOnFrom
                    || (turn > cannotPlayOnFrom && judge.chain().entry(turn).playsOn() == null)) {
                playsOn.put(turn, attempt.playedOn());
            }
        }
        return HookCheck.facts(
                playsOn, matched.stream().map(Assessment.Counted::attempt).toList());
    }
}
