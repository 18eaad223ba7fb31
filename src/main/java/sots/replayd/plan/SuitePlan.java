package sots.replayd.plan;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import sots.replayd.attempt.Job;
import sots.replayd.chain.ChainFacts;

/** Verifies several chains in one run. Each has its own verdict, and the run has the worst. */
public record SuitePlan(Map<String, ExplainedVerifyPlan> plansByChain) implements Plan {
    private static final List<Verdict> WORST_FIRST = List.of(
            Verdict.CRASHED, Verdict.DIVERGED, Verdict.UNSTABLE, Verdict.INCOMPLETE, Verdict.ACCEPTED, Verdict.MATCH);

    @Override
    public Assessment assess(History history) {
        Map<String, Assessment> chains = new LinkedHashMap<>();
        List<Job> wanted = new ArrayList<>();
        Optional<Assessment> heldBack = heldBackByARetry(history);
        plansByChain.forEach((chain, plan) -> {
            History own = history.of(chain);
            Assessment assessment = heldBack.filter(_ -> plan.verify().retried() == null)
                    .orElseGet(() -> plan.explain(plan.verify().assessStates(own), own));
            chains.put(chain, assessment);
            if (assessment.next() instanceof Assessment.Play play) {
                play.jobs().forEach(job -> wanted.add(job.of(chain)));
            }
        });
        List<Assessment.Counted> counted = chains.values().stream()
                .flatMap(assessment -> assessment.counted().stream())
                .toList();
        if (wanted.isEmpty()) {
            plansByChain.forEach((chain, plan) -> judgeHooks(plan.verify(), requireNonNull(chains.get(chain)), counted)
                    .ifPresent(untested -> chains.put(chain, untested)));
        }
        List<String> notes = new ArrayList<>(
                plansByChain.values().iterator().next().verify().hooks().notes(counted));
        chains.forEach((chain, assessment) -> assessment.notes().forEach(note -> notes.add(chain + ": " + note)));
        return new Assessment(
                wanted.isEmpty() ? worst(chains, tested(counted, history)) : new Assessment.Play(wanted),
                counted,
                notes,
                new Assessment.PerChain(List.copyOf(chains.values())),
                Assessment.Aside.NONE,
                ChainFacts.NONE,
                Set.of());
    }

    /** Where the other chains stand until the retried turn of one has passed. */
    private Optional<Assessment> heldBackByARetry(History history) {
        return plansByChain.entrySet().stream()
                .flatMap(chain -> chain.getValue().verify().untilRetried(history.of(chain.getKey())).stream())
                .findFirst()
                .map(retried -> new Assessment(
                        retried.next() instanceof Conclusion end
                                ? Conclusion.of(
                                        Verdict.INCOMPLETE,
                                        "not played, since the retried turn is " + end.verdict()
                                                + (end.verdict() == Verdict.INCOMPLETE ? ": " + end.reason() : ""))
                                : new Assessment.Play(List.of()),
                        List.of(),
                        List.of()));
    }

    /** A hook has run if any chain has called it. The chain's own turns come first, since they tell which hooks its build has. */
    private static Optional<Assessment> judgeHooks(VerifyPlan plan, Assessment own, List<Assessment.Counted> all) {
        if (!own.hasPassed()) {
            return Optional.empty();
        }
        List<Assessment.Counted> turns = Stream.concat(
                        own.counted().stream(),
                        all.stream()
                                .filter(turn -> turn.attempt()
                                        .job()
                                        .build()
                                        .dll()
                                        .equals(plan.build().dll())))
                .toList();
        return plan.untested(turns, true).map(why -> own.with(why, List.of(), own.progress()));
    }

    private String tested(List<Assessment.Counted> counted, History history) {
        VerifyPlan first = plansByChain.values().iterator().next().verify();
        int all = plansByChain.values().stream()
                .mapToInt(plan -> plan.verify().judge().chain().turnCount())
                .sum();
        return counted.size() + " of " + all + " turns of " + plansByChain.size() + " chain(s)"
                + (first.options().affected() ? ", only those that call a hook under test" : "") + "; "
                + VerifyVerdict.how(first, counted, history);
    }

    private static Conclusion worst(Map<String, Assessment> chains, String tested) {
        Map<String, Conclusion> ends = new LinkedHashMap<>();
        chains.forEach((chain, assessment) -> ends.put(chain, (Conclusion) assessment.next()));
        Map.Entry<String, Conclusion> worst = Collections.min(
                ends.entrySet(),
                Comparator.comparingInt(
                        end -> WORST_FIRST.indexOf(end.getValue().verdict())));
        Conclusion end = worst.getValue();
        String each = ends.entrySet().stream()
                .map(chain -> chain.getKey() + " " + chain.getValue().verdict())
                .collect(Collectors.joining(", "));
        String reason = end.verdict().passes() ? tested : worst.getKey() + ": " + end.reason();
        return new Conclusion(end.verdict(), reason + " (" + each + ")", end.divergence(), end.bisected(), List.of());
    }
}
