package sots.replayd.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import sots.replayd.attempt.Attempt;
import sots.replayd.attempt.Job;
import sots.replayd.attempt.Purpose;
import sots.replayd.shim.Build;
import sots.replayd.shim.Mode;
import sots.replayd.shim.ShimConfig;
import sots.replayd.shim.Trace;
import sots.replayd.store.Sha;

/**
 * Plays one failing turn with some of the hooks that run new code put back to {@code trace}, until it knows which are to blame.
 *
 * @param replaced every hook that the build replaces or compares
 * @param suspects those of them that may be to blame
 */
public record BisectPlan(
        ChainJudge judge, int turn, Build build, List<String> replaced, List<String> suspects, int width)
        implements Plan {
    @Override
    public Assessment assess(History history) {
        AttemptCounter counter = new AttemptCounter(history, judge.comparer());
        Map<Integer, Assessment.Counted> probes = new TreeMap<>();
        Function<Job, Optional<Attempt>> result = job -> {
            Optional<Attempt> attempt = decisive(counter, job);
            attempt.ifPresent(found -> probes.put(found.number(), new Assessment.Counted(found, null)));
            return attempt;
        };
        CulpritSearch.SearchResult search = new CulpritSearch(
                        suspects, width, hooks -> result.apply(probe(hooks)).map(this::fails))
                .run();
        Assessment.Next next;
        if (search instanceof CulpritSearch.Unknown unknown) {
            next = JobAttempts.together(unknown.probes().stream()
                    .map(hooks -> ask(counter, probe(hooks)))
                    .toList());
        } else if (search instanceof CulpritSearch.Found found) {
            next = conclude(found.hooks(), counter, result);
        } else {
            next = Conclusion.of(
                    Verdict.UNSTABLE, "turn " + turn + " does not fail again with the same hooks replaced");
        }
        return new Assessment(next, List.copyOf(probes.values()), counter.notes());
    }

    private Assessment.Next conclude(
            Set<String> culprits, AttemptCounter counter, Function<Job, Optional<Attempt>> result) {
        Attempt failing = result.apply(probe(culprits)).orElseThrow();
        boolean crashed = failing.outcome() instanceof Attempt.Failed;
        Optional<Attempt> compared = Optional.empty();
        // Code that crashes does so in compare mode too, and leaves no record.
        if (!culprits.isEmpty() && !crashed) {
            compared = result.apply(probe(culprits, hook -> Mode.COMPARE));
            if (compared.isEmpty()) {
                return ask(counter, probe(culprits, hook -> Mode.COMPARE));
            }
        }
        List<Trace.FaultRecord> records = compared.map(HookCheck::faults).orElse(List.of());
        Optional<String> settings = judge.settingsUnlike(build);
        String reason = culprits.isEmpty()
                ? "it fails with no hook replaced or compared, so the fault is in "
                        + (settings.isPresent() ? "that setting, or else in " : "") + "the DLL outside its hooks"
                : "it fails with " + String.join(" and ", culprits) + " "
                        + modes(culprits, build.config()::mode, Mode::participle)
                        + (culprits.size() > 1 ? " together" : "")
                        + (records.isEmpty() && !crashed
                                ? "; compare mode logged no divergence, so look outside the declared regions"
                                : "");
        Divergence divergence = judge.divergence(failing).with(records);
        return new Conclusion(
                        crashed ? Verdict.CRASHED : Verdict.DIVERGED,
                        "turn " + turn + ": " + reason,
                        divergence,
                        List.copyOf(culprits),
                        List.of())
                .namingFirst(settings);
    }

    private Assessment.Next ask(AttemptCounter counter, Job job) {
        JobAttempts tally = counter.tally(job);
        return judge.ownBuild().isEmpty() || tally.crashes().isEmpty()
                ? tally.again()
                : new Control(judge, turn, counter).towardsProof(tally);
    }

    private Optional<Attempt> decisive(AttemptCounter counter, Job job) {
        JobAttempts tally = counter.tally(job);
        return tally.counted().isEmpty() && judge.ownBuild().isPresent()
                ? new Control(judge, turn, counter).provenCrash(tally)
                : tally.counted().stream().findFirst();
    }

    private boolean fails(Attempt attempt) {
        return attempt.outcome() instanceof Attempt.Failed || judge.likeness(attempt) instanceof SaveComparer.Different;
    }

    /** With those hooks as the build has them. */
    private Job probe(Set<String> hooks) {
        return probe(hooks, build.config()::mode);
    }

    private static String modes(Set<String> hooks, Function<String, Mode> modeOf, Function<Mode, String> word) {
        return hooks.stream()
                .map(modeOf)
                .distinct()
                .sorted()
                .map(word)
                .reduce((a, b) -> a + " or " + b)
                .orElse(word.apply(Mode.REPLACE));
    }

    private Job probe(Set<String> hooks, Function<String, Mode> modeOf) {
        ShimConfig config = (build.config().mode("").runsNewCode()
                        ? build.config().with("hooks", "trace")
                        : build.config())
                .with(replaced, Mode.TRACE);
        for (String hook : hooks) {
            config = config.with(List.of(hook), modeOf.apply(hook));
        }
        String which = hooks.isEmpty()
                ? "nothing"
                : hooks.size() <= 2
                        ? String.join(" and ", hooks)
                        : hooks.size() + " hooks, set "
                                + Sha.of(String.join("\n", hooks).getBytes(UTF_8))
                                        .brief();
        return judge.job(turn, new Purpose.Variant(modes(hooks, modeOf, Mode::word) + " " + which), build.with(config))
                .starting(Job.Start.FRESH);
    }
}
