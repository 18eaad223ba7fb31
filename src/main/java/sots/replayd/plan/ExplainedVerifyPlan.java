package sots.replayd.plan;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import sots.replayd.attempt.Attempt;
import sots.replayd.shim.Suspect;

/** A verify that names the suspect calls once it has diverged, and that goes on to a bisect if it was asked to. */
public record ExplainedVerifyPlan(VerifyPlan verify, TraceComparer traces) implements Plan {
    @Override
    public Assessment assess(History history) {
        return explain(verify.assess(history), history);
    }

    Assessment explain(Assessment verified, History history) {
        if (!(verified.next() instanceof Conclusion end)
                || end.divergence() == null
                || !end.verdict().blamesTheBuild()) {
            return verified;
        }
        ChainJudge judge = verify.judge();
        Optional<FailingPlays> plays = FailingPlays.of(end.divergence(), history.attempts(), judge.comparer());
        Function<Attempt, List<Suspect>> suspectsAgainst =
                plays.map(failing -> failing.suspectsBy(traces)).orElse(good -> List.of());
        Optional<Attempt> control = plays.flatMap(failing -> history.attempts().stream()
                .filter(attempt -> judge.isOwn(attempt.job().build())
                        && failing.comparableWith(attempt)
                        && judge.withoutRules().matches(attempt))
                .findFirst());
        Divergence divergence =
                end.divergence().suspecting(control.map(suspectsAgainst).orElse(List.of()));
        String suspect = divergence.suspectHooks().isEmpty()
                ? ""
                : "; the suspect is " + divergence.suspectHooks().getFirst().hook();
        Conclusion explained = Conclusion.of(end.verdict(), end.reason() + suspect, divergence);
        if (!verify.options().bisect()) {
            return verified.with(
                    explained,
                    control.flatMap(good -> beyondTheControl(plays.orElseThrow(), good)).stream()
                            .toList(),
                    verified.progress());
        }
        if (!BisectTarget.isNeeded(end.verdict(), divergence)) {
            return verified.with(
                    explained,
                    List.of("there is nothing to bisect, as the verdict names its hook"),
                    verified.progress());
        }
        BisectTarget target = BisectTarget.of(verify.build().config(), end.verdict(), divergence, history.attempts());
        Assessment bisect =
                new BisectPlan(judge, verify.build(), target, suspectsAgainst, history.vms()).assess(history);
        Assessment.Progress progress =
                new Assessment.Bisecting(divergence, bisect.counted().size());
        if (!(bisect.next() instanceof Conclusion found)) {
            return verified.with(bisect.next(), bisect.notes(), progress);
        }
        if (found.bisected() == null || found.divergence() == null) {
            // The verdict stands, whatever has become of the bisect.
            return verified.with(
                    explained,
                    List.of("the bisect found no culprit: " + found.verdict() + ": " + found.reason()),
                    progress);
        }
        String reason = end.reason() + "; " + found.reason().replaceFirst("^.*?turn \\d+: ", "");
        return verified.with(
                new Conclusion(
                        end.verdict(),
                        reason,
                        divergence
                                .with(found.divergence().hookRecords())
                                .suspecting(found.divergence().suspectHooks()),
                        found.bisected(),
                        List.of()),
                bisect.notes(),
                progress);
    }

    /** The hooks that ran new code in the failing turn, and that the control's trace cannot speak of. */
    private Optional<String> beyondTheControl(FailingPlays plays, Attempt control) {
        List<String> hooks = plays.failing().hooks().keySet().stream()
                .filter(hook ->
                        verify.build().config().tests(hook) && !control.hooks().containsKey(hook))
                .toList();
        return hooks.isEmpty()
                ? Optional.empty()
                : Optional.of("the chain's own build logged no call of " + Phrases.some(hooks)
                        + ", so only a bisect can make a suspect of " + (hooks.size() == 1 ? "it" : "them"));
    }
}
