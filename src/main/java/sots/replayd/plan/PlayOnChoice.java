package sots.replayd.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import sots.replayd.attempt.Attempt;
import sots.replayd.attempt.Purpose;
import sots.replayd.chain.Chain;
import sots.replayd.shim.ShimConfig;

/** Which turns of a verify are played on from the turn before, and which are loaded. It serves one pass over the run. */
final class PlayOnChoice {
    private static final int MOST_FAILURES = 2;

    private final Chain chain;
    private final VerifyOptions options;
    private final List<String> hooksOnlyInLoads;
    private final List<String> notes = new ArrayList<>();
    private boolean givenUp;

    PlayOnChoice(Chain chain, ShimConfig config, VerifyOptions options, History history) {
        this.chain = chain;
        this.options = options;
        List<Attempt> attempts = history.attemptsFor(Purpose.Standard.VERIFY);
        hooksOnlyInLoads = options.reload()
                ? List.of()
                : onlyInLoads(chain, attempts).stream().filter(config::tests).toList();
        if (!hooksOnlyInLoads.isEmpty()) {
            notes.add("new code runs while a save loads, and in no turn: " + Phrases.some(hooksOnlyInLoads)
                    + (options.continuous()
                            ? ". Under --continuous it is tested only on the saves that are loaded"
                            : ". So every turn is loaded"));
        }
        if (attempts.stream()
                        .filter(history::recent)
                        .filter(this::failedToPlayOn)
                        .count()
                >= MOST_FAILURES) {
            giveUp(MOST_FAILURES + " attempts to play on did not count, so the turns after them are loaded");
        }
    }

    /** If so, a turn that was played on has not tested what needs testing, and does not count. */
    boolean loadsEveryTurn() {
        return options.reload() || (!hooksOnlyInLoads.isEmpty() && !options.continuous());
    }

    boolean playsOn(int turn) {
        return !givenUp
                && !loadsEveryTurn()
                && (options.continuous()
                        || !Boolean.FALSE.equals(chain.entry(turn).playsOn()));
    }

    void giveUp(String why) {
        givenUp = true;
        notes.add(why);
    }

    List<String> notes() {
        return notes;
    }

    /** An outage says nothing of playing on. Under --continuous, a lost click does not either. */
    private boolean failedToPlayOn(Attempt attempt) {
        return attempt.playedOn()
                && (attempt.outcome() instanceof Attempt.Failed failed
                        ? failed.cause() != Attempt.Cause.LAB && !options.continuous()
                        : !attempt.played().touched().isEmpty());
    }

    /** The build may have hooks that the chain's own lacks, so this goes by both. */
    private static Set<String> onlyInLoads(Chain chain, List<Attempt> attempts) {
        List<Attempt.Phases> seen = attempts.stream()
                .flatMap(attempt -> Stream.ofNullable(attempt.phases()))
                .toList();
        Set<String> hooks = new TreeSet<>(chain.loadHooks());
        seen.forEach(phases -> hooks.addAll(phases.loadHooks()));
        Stream.concat(
                        chain.turns().stream().flatMap(entry -> Stream.ofNullable(entry.hooks())),
                        seen.stream().map(Attempt.Phases::turnCalls))
                .forEach(calls -> hooks.removeIf(calls::containsKey));
        return hooks;
    }
}
