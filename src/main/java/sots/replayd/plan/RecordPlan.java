package sots.replayd.plan;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import sots.replayd.attempt.Attempt;
import sots.replayd.attempt.Job;
import sots.replayd.attempt.Purpose;
import sots.replayd.shim.Build;
import sots.replayd.store.Sha;

/**
 * Plays {@code turns} turns, each loaded from the save of the one before. The first is played twice, in two processes.
 * A new process then replays them all, playing on, and {@link ReplayCheck} judges each turn.
 */
public record RecordPlan(Build build, Sha seed, int seedTurn, int turns, SaveComparer comparer) implements Plan {
    /** After this many attempts in a row that failed to play on, the rest of the replay is left to fresh processes. */
    private static final int MOST_FAILURES = 3;

    @Override
    public Assessment assess(History history) {
        return new RecordPass(history).run();
    }

    /** One pass over the turns, with what it has found so far. */
    private final class RecordPass {
        private final AttemptCounter counter;
        private final List<Attempt> recorded = new ArrayList<>();
        private final List<Attempt> replayed = new ArrayList<>();
        private final Map<Integer, Boolean> playsOn = new TreeMap<>();
        private final Set<Sha> withdrawn = new HashSet<>();
        private final List<String> notes = new ArrayList<>();
        private boolean onlyFreshProcesses;
        private int failuresInARow;

        /** Whether the replay has left the game on the map, at the very state that the next turn starts from. */
        private boolean atNextInput;

        RecordPass(History history) {
            counter = new AttemptCounter(history, comparer);
        }

        Assessment run() {
            Optional<Assessment.Next> next = Optional.empty();
            while (next.isEmpty()) {
                if (recorded.size() < turns) {
                    next = recordNext();
                } else if (replayed.size() < turns && turns > 1) {
                    next = replayNext();
                } else {
                    next = Optional.of(recordedInFull());
                }
            }
            recorded.forEach(attempt -> withdrawn.remove(attempt.played().save()));
            return new Assessment(
                    next.get(),
                    recorded.stream()
                            .map(attempt -> new Assessment.Counted(attempt))
                            .toList(),
                    Stream.concat(counter.notes().stream(), notes.stream()).toList(),
                    new Assessment.Replaying(replayed.size()),
                    Assessment.Aside.NONE,
                    HookCheck.facts(
                            playsOn,
                            Stream.concat(recorded.stream(), replayed.stream()).toList()),
                    withdrawn);
        }

        /** Empty if one more turn has counted. */
        private Optional<Assessment.Next> recordNext() {
            Sha input = recorded.isEmpty() ? seed : recorded.getLast().played().save();
            Job job = Job.loading(seedTurn + recorded.size() + 1, Purpose.Standard.RECORD, build, input, input)
                    .starting(onlyFreshProcesses ? Job.Start.FRESH : Job.Start.LOAD);
            JobAttempts tally = counter.tally(
                    job,
                    counter.attemptsAt(job).stream()
                            .filter(attempt -> attempt.job().input().equals(input)
                                    && !(onlyFreshProcesses && attempt.reached() == Attempt.Reached.LOADED))
                            .toList());
            List<Attempt> plays = tally.counted();
            if (plays.size() < (recorded.isEmpty() ? 2 : 1)) {
                return Optional.of(tally.again());
            }
            if (recorded.isEmpty()
                    && !comparer.compare(plays.getFirst(), plays.get(1)).alike()) {
                return Optional.of(
                        Phrases.unstable(plays.getFirst(), plays.get(1), comparer, " Are the AI's seeds pinned?"));
            }
            recorded.add(plays.getFirst());
            return Optional.empty();
        }

        /** Empty if one more turn has been judged. */
        private Optional<Assessment.Next> replayNext() {
            int index = replayed.size();
            Attempt turn = recorded.get(index);
            boolean mayPlayOn = failuresInARow < MOST_FAILURES;

            ReplayCheck check =
                    new ReplayCheck(counter, comparer, turn, mayPlayOn && atNextInput, mayPlayOn && index < turns - 1);
            ReplayCheck.Ruling ruling = check.run();
            if (ruling instanceof ReplayCheck.Undecided undecided) {
                if (undecided.next() instanceof Conclusion end && end.verdict() == Verdict.UNSTABLE) {
                    notes.add("the chain keeps its turns, but those from turn "
                            + turn.job().turn() + " on are not to be relied on");
                }
                return Optional.of(undecided.next());
            }
            if (ruling instanceof ReplayCheck.Overruled overruled) {
                withdrawFrom(index);
                recorded.add(overruled.fresh());
                onlyFreshProcesses = true;
                notes.add("turn " + turn.job().turn()
                        + " gave another state in a process that had loaded a save before than in fresh ones."
                        + " It was recorded again from there, with a new process for each turn");
            }
            Attempt witness = ruling instanceof ReplayCheck.Upheld upheld ? upheld.witness() : recorded.get(index);
            Optional<Boolean> reproduces = check.playsOnTo(recorded.get(index));
            reproduces.ifPresent(value -> playsOn.put(turn.job().turn(), value));
            failuresInARow = reproduces.isPresent() ? 0 : failuresInARow + (check.triedToPlayOn() ? 1 : 0);
            replayed.add(witness);
            atNextInput = ruling instanceof ReplayCheck.Upheld
                    && witness.job().staysOnMap()
                    && witness.played().root().equals(turn.played().root());
            return Optional.empty();
        }

        private void withdrawFrom(int index) {
            List<Attempt> wrong = recorded.subList(index, recorded.size());
            wrong.forEach(attempt -> withdrawn.add(attempt.played().save()));
            wrong.clear();
        }

        private Conclusion recordedInFull() {
            List<String> cannot = playsOn.entrySet().stream()
                    .filter(turn -> !turn.getValue())
                    .map(turn -> turn.getKey().toString())
                    .toList();
            if (!cannot.isEmpty()) {
                notes.add(
                        "the game holds state that its saves do not, so a verify will load these turns instead of playing on: "
                                + Phrases.some(cannot));
            }
            if (failuresInARow >= MOST_FAILURES) {
                notes.add(MOST_FAILURES
                        + " attempts in a row failed to play on, so the later turns were replayed in fresh processes");
            }
            return Conclusion.of(
                    Verdict.RECORDED,
                    turns + " of " + turns + " turns, from turn " + seedTurn + " to turn " + (seedTurn + turns));
        }
    }
}
