package sots.replayd.plan;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import sots.replayd.attempt.Attempt;
import sots.replayd.shim.Build;
import sots.replayd.shim.Mode;
import sots.replayd.shim.Suspect;
import sots.replayd.shim.Trace;

/**
 * Finds the hooks that make one turn fail. After each culprit it plays the turn with every other hook running, and
 * searches on if that fails too.
 *
 * @param suspectsAgainst compares the trace of the failure with that of a good attempt
 * @param width how many probes to ask for at once
 */
public record BisectPlan(
        ChainJudge judge, Build build, BisectTarget target, Function<Attempt, List<Suspect>> suspectsAgainst, int width)
        implements Plan {
    @Override
    public Assessment assess(History history) {
        AttemptCounter counter = new AttemptCounter(history, judge.comparer());
        BisectProbes probes = new BisectProbes(judge, build, target, counter);
        // The first probe traces every hook of this DLL, also those that the chain's own DLL does not have.
        List<Suspect> suspects = probes.result(probes.running(Set.of()))
                .filter(judge::matches)
                .map(suspectsAgainst)
                .orElse(List.of());
        Assessment.Next next =
                new BisectPlan(judge, build, target.suspecting(suspects), suspectsAgainst, width).search(probes);
        return new Assessment(next, probes.counted(), counter.notes());
    }

    private Assessment.Next search(BisectProbes probes) {
        List<Set<String>> culprits = new ArrayList<>();
        Set<String> others = new TreeSet<>(target.replaced());
        while (true) {
            List<String> suspects =
                    target.suspectHooks().stream().filter(others::contains).toList();
            // A hook that the turn did not call may be called once a culprit is out of the way.
            List<String> candidates = Stream.concat(
                            suspects.stream(), (culprits.isEmpty() ? target.candidates() : others).stream())
                    .distinct()
                    .toList();
            CulpritSearch.SearchResult result =
                    new CulpritSearch(candidates, suspects.size(), width, probes::failsWith).run();
            if (result instanceof CulpritSearch.Unknown unknown) {
                return JobAttempts.together(
                        Stream.concat(unknown.probes().stream(), inAdvance(probes, suspects, others))
                                .distinct()
                                .map(hooks -> probes.ask(probes.running(hooks)))
                                .toList());
            }
            if (!(result instanceof CulpritSearch.Found found)) {
                return Conclusion.of(
                        Verdict.UNSTABLE,
                        "turn " + target.turn() + " does not fail again with the same hooks replaced");
            }
            culprits.add(found.hooks());
            others.removeAll(found.hooks());
            Optional<Boolean> stillFails = found.hooks().isEmpty() ? Optional.of(false) : probes.failsWith(others);
            if (stillFails.isEmpty()) {
                return probes.ask(probes.running(others));
            }
            if (!stillFails.get()) {
                return conclude(probes, culprits);
            }
        }
    }

    /** What will be needed if the first suspect is the culprit. Spare VMs play it meanwhile. */
    private Stream<Set<String>> inAdvance(BisectProbes probes, List<String> suspects, Set<String> others) {
        if (width == 1
                || suspects.isEmpty()
                || !probes.failsWith(Set.of(suspects.getFirst())).orElse(true)) {
            return Stream.empty();
        }
        Set<String> rest = new TreeSet<>(others);
        rest.remove(suspects.getFirst());
        return Stream.of(Set.of(suspects.getFirst()), rest)
                .filter(hooks -> probes.failsWith(hooks).isEmpty());
    }

    private Assessment.Next conclude(BisectProbes probes, List<Set<String>> sets) {
        List<Attempt> failing = sets.stream()
                .map(hooks -> probes.result(probes.running(hooks)).orElseThrow())
                .toList();
        List<Conclusion.Culprit> culprits = IntStream.range(0, sets.size())
                .mapToObj(i -> new Conclusion.Culprit(
                        List.copyOf(sets.get(i)),
                        failing.get(i).crashed(),
                        judge.divergence(failing.get(i)).differences()))
                .toList();
        // Code that crashes does so in compare mode too, and a suspect's call says all that its record would.
        Set<String> unexplained = culprits.stream()
                .filter(culprit -> !culprit.crashes() && Collections.disjoint(culprit.hooks(), target.suspectHooks()))
                .flatMap(culprit -> culprit.hooks().stream())
                .collect(Collectors.toSet());
        Optional<Attempt> compared =
                unexplained.isEmpty() ? Optional.empty() : probes.result(probes.comparing(unexplained));
        if (!unexplained.isEmpty() && compared.isEmpty()) {
            return probes.ask(probes.comparing(unexplained));
        }
        List<Trace.FaultRecord> records = compared.map(HookCheck::faults).orElse(List.of());
        Conclusion.Bisected bisected =
                new Conclusion.Bisected(culprits, probes.counted().size());
        Divergence divergence = judge.divergence(failing.getFirst())
                .with(records)
                .whenPlayedOnFrom(target.playedOnFrom())
                .suspecting(target.suspects().stream()
                        .filter(suspect -> bisected.hooks().contains(suspect.hook()))
                        .toList());
        String reason = inWords(bisected)
                + (compared.isPresent() && records.isEmpty()
                        ? "; compare mode logged no divergence, so look outside the declared regions"
                        : "");
        return new Conclusion(
                        failing.getFirst().crashed() ? Verdict.CRASHED : Verdict.DIVERGED,
                        "turn " + target.turn() + ": " + reason,
                        divergence,
                        bisected,
                        List.of())
                .namingFirst(judge.settingsUnlike(build));
    }

    private String inWords(Conclusion.Bisected bisected) {
        if (bisected.hooks().isEmpty()) {
            return "it fails with no hook replaced or compared, so the fault is in "
                    + (judge.settingsUnlike(build).isPresent() ? "that setting, or else in " : "")
                    + "the DLL outside its hooks";
        }
        String each = bisected.culprits().stream()
                .map(Conclusion.Culprit::hooks)
                .map(hooks -> String.join(" and ", hooks) + " "
                        + BisectProbes.modes(hooks, build.config()::mode, Mode::participle)
                        + (hooks.size() > 1 ? " together" : ""))
                .collect(Collectors.joining(", and also with "));
        return "it fails with " + each
                + (target.playedOnFrom() == null ? "" : " when played on from turn " + target.playedOnFrom())
                + ", and matches with " + (bisected.hooks().size() == 1 ? "that hook" : "those hooks")
                + " put back to trace";
    }
}
