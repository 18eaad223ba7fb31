package sots.replayd.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import sots.replayd.attempt.Attempt;
import sots.replayd.attempt.Job;
import sots.replayd.attempt.Purpose;
import sots.replayd.shim.Build;
import sots.replayd.shim.Mode;
import sots.replayd.shim.ShimConfig;
import sots.replayd.store.Sha;

/** The plays of a bisect: the failing turn, with only some hooks running new code and all others put back to {@code trace}. */
final class BisectProbes {
    /** A probe that is played on has no control, so only this many crashes in a row are taken for its result. */
    private static final int CRASHES_OF_A_STRETCH = 3;

    private final ChainJudge judge;
    private final Build build;
    private final BisectTarget target;
    private final AttemptCounter counter;
    private final Map<Integer, Attempt> used = new TreeMap<>();

    BisectProbes(ChainJudge judge, Build build, BisectTarget target, AttemptCounter counter) {
        this.judge = judge;
        this.build = build;
        this.target = target;
        this.counter = counter;
    }

    /** With those hooks as the build has them. */
    Job running(Set<String> hooks) {
        return probe(hooks, build.config()::mode);
    }

    Job comparing(Set<String> hooks) {
        return probe(hooks, hook -> Mode.COMPARE);
    }

    /** The attempt that decides the probe, if there is one yet. */
    Optional<Attempt> result(Job probe) {
        Optional<Attempt> result = stretch(probe).map(BisectProbes::resultOf).orElseGet(() -> loadedResult(probe));
        result.ifPresent(attempt -> used.put(attempt.number(), attempt));
        return result;
    }

    /** Empty if that has not been played yet. */
    Optional<Boolean> failsWith(Set<String> hooks) {
        return result(running(hooks))
                .map(attempt -> attempt.crashed() || judge.likeness(attempt) instanceof SaveComparer.Different);
    }

    /** For a probe that has no result. */
    Assessment.Next ask(Job probe) {
        Optional<Stretch> stretch = stretch(probe);
        if (stretch.isPresent()) {
            return stretch.get().again(null);
        }
        JobAttempts tally = counter.tally(probe);
        return judge.ownBuild().isEmpty() || tally.crashes().isEmpty()
                ? tally.again()
                : control().towardsProof(tally);
    }

    /** The results that have been asked for, in the order of their play. */
    List<Assessment.Counted> counted() {
        return used.values().stream()
                .map(attempt -> new Assessment.Counted(attempt))
                .toList();
    }

    /** Such as "replace or compare". */
    static String modes(Collection<String> hooks, Function<String, Mode> modeOf, Function<Mode, String> word) {
        return hooks.stream()
                .map(modeOf)
                .distinct()
                .sorted()
                .map(word)
                .reduce((a, b) -> a + " or " + b)
                .orElse(word.apply(Mode.REPLACE));
    }

    private Optional<Attempt> loadedResult(Job probe) {
        JobAttempts tally = counter.tally(probe);
        return tally.counted().isEmpty() && judge.ownBuild().isPresent()
                ? control().provenCrash(tally)
                : tally.counted().stream().findFirst();
    }

    private static Optional<Attempt> resultOf(Stretch stretch) {
        List<Attempt> arrivals = stretch.arrivals();
        return arrivals.stream()
                .filter(attempt -> !attempt.crashed())
                .findFirst()
                .or(() -> arrivals.stream().skip(CRASHES_OF_A_STRETCH - 1).findFirst());
    }

    private Optional<Stretch> stretch(Job probe) {
        return Optional.ofNullable(target.playedOnFrom())
                .map(loaded -> new Stretch(judge, counter, probe.purpose(), probe.build(), loaded, target.turn()));
    }

    private Control control() {
        return new Control(judge, target.turn(), counter);
    }

    private Job probe(Set<String> unsorted, Function<String, Mode> modeOf) {
        Set<String> hooks = new TreeSet<>(unsorted);
        ShimConfig given = build.config();
        Map<String, String> lines = new TreeMap<>();
        hooks.forEach(hook -> lines.put("hook." + hook, modeOf.apply(hook).word()));
        ShimConfig config = (given.mode("").runsNewCode() ? given.with("hooks", "trace") : given)
                .with(target.replaced(), Mode.TRACE)
                .with(lines);
        String which = hooks.isEmpty()
                ? "nothing"
                : hooks.size() <= 2
                        ? String.join(" and ", hooks)
                        : hooks.size() + " hooks, set "
                                + Sha.of(String.join("\n", hooks).getBytes(UTF_8))
                                        .brief();
        return judge.job(
                        target.turn(),
                        new Purpose.Variant(modes(hooks, modeOf, Mode::word) + " " + which),
                        build.with(config))
                .starting(Job.Start.FRESH);
    }
}
