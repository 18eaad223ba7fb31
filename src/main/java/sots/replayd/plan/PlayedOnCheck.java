package sots.replayd.plan;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import sots.replayd.attempt.Attempt;
import sots.replayd.attempt.Purpose;
import sots.replayd.shim.Build;

/**
 * Judges a turn that failed when it was played on, and passed when it was loaded. The same stretch is played again,
 * and then by the chain's own build: state that is in no save may be the build's fault, or the game's nature.
 */
final class PlayedOnCheck {
    private static final int CRASHES_FOR_A_VERDICT = 3;

    private final ChainJudge judge;
    private final History history;
    private final Attempt first;
    private final int turn;
    private final int loaded;
    private final Stretch repeat;
    private final Optional<Stretch> control;

    sealed interface Finding {}

    /** The turn has not passed: more must be played, or the run has its verdict. */
    record NotPassed(Assessment.Next next) implements Finding {}

    /** The game crashed, as it does in any lab, and then stopped doing so. */
    record Mishap() implements Finding {}

    /** The turn counts as it was loaded, and nothing more is to be played on. */
    record CannotPlayOn(String why, boolean stateDiffers) implements Finding {}

    PlayedOnCheck(ChainJudge judge, AttemptCounter counter, Attempt first) {
        this.judge = judge;
        this.first = first;
        history = counter.history();
        turn = first.job().turn();
        loaded = history.loadedBefore(first);
        Build build = first.job().build();
        String name = "played on to turn " + turn;
        repeat = new Stretch(judge, counter, new Purpose.Variant(name), build, loaded, turn);
        control = judge.ownBuild()
                .filter(own -> !own.equals(build))
                .map(own -> new Stretch(
                        judge.withoutRules(), counter, new Purpose.Variant("control " + name), own, loaded, turn));
    }

    Finding run() {
        List<Attempt> plays =
                Stream.concat(Stream.of(first), repeat.arrivals().stream()).toList();
        List<Attempt> wrong = plays.stream()
                .filter(play -> !play.crashed() && !judge.passes(play))
                .toList();
        long crashes = plays.stream().filter(Attempt::crashed).count();
        Attempt latest = plays.getLast();
        for (Attempt play : wrong) {
            if (judge.likeness(play) instanceof SaveComparer.RelabellingRefused refused) {
                return end(
                        Verdict.UNSTABLE,
                        "only the ids of new fleets differ from the chain, but " + refused.why(),
                        play);
            }
        }
        Optional<Attempt> earlier = repeat.strays().stream()
                .filter(play -> play.job().turn() < turn)
                .findFirst();
        if (earlier.isPresent()) {
            return new NotPassed(Conclusion.of(
                    Verdict.UNSTABLE,
                    "turn " + earlier.get().job().turn()
                            + ": the build matched once, and gave another state when the same turns were played again",
                    judge.divergence(earlier.get())));
        }
        if (judge.passes(latest)) {
            return wrong.isEmpty()
                    ? new Mishap()
                    : end(
                            Verdict.UNSTABLE,
                            symptom(wrong.getFirst()) + " once " + how() + ", and not the next time",
                            wrong.getFirst());
        }
        if (wrong.size() < 2 && crashes < 2) {
            Assessment.Next next = repeat.again(latest.vm());
            return next instanceof Conclusion && wrong.isEmpty() && !repeat.hasCrashed()
                    ? new Mishap()
                    : new NotPassed(next);
        }
        if (wrong.size() >= 2 && wrong.stream().allMatch(judge::matches)) {
            return end(
                    Verdict.DIVERGED,
                    symptom(wrong.get(1)) + " twice " + how() + ", and not when the turn is loaded",
                    wrong.get(1));
        }
        if (control.isEmpty() || theGameDiffersToo(control.get())) {
            return new CannotPlayOn(
                    "turn " + turn + " fails " + how() + ", and matches when loaded: "
                            + (judge.ownBuild().isEmpty()
                                    ? "with no build of its own, the chain cannot show whether the game does that too"
                                    : "the game holds state that its saves do not")
                            + ". Every later turn is loaded",
                    !wrong.isEmpty());
        }
        return afterControl(control.get(), latest, wrong, crashes);
    }

    /** Where the chain says that its own build plays on, it takes two controls to say otherwise. */
    private boolean theGameDiffersToo(Stretch ownBuild) {
        List<Attempt> strays = ownBuild.strays();
        return strays.size() >= 2
                || strays.stream()
                        .anyMatch(play -> play.playedOn()
                                && !Boolean.TRUE.equals(
                                        judge.chain().entry(play.job().turn()).playsOn()));
    }

    /** A control speaks only for the VM that played it, so the two take turns until one VM has played both. */
    private Finding afterControl(Stretch ownBuild, Attempt latest, List<Attempt> wrong, long crashes) {
        List<Attempt> controls =
                ownBuild.arrivals().stream().filter(history::recent).toList();
        Optional<Attempt> beside = controls.stream()
                .filter(play -> judge.withoutRules().matches(play) && play.vm() == latest.vm())
                .findFirst();
        if (beside.isEmpty()) {
            if (controls.stream().filter(play -> play.vm() == latest.vm()).count() >= CRASHES_FOR_A_VERDICT) {
                return new CannotPlayOn(
                        "the chain's own build fails too at turn " + turn + " " + how()
                                + ". Every later turn is loaded",
                        false);
            }
            return new NotPassed(controls.stream()
                    .filter(play -> !play.crashed() && play.vm() != latest.vm() && play.number() > latest.number())
                    .findFirst()
                    .map(elsewhere -> repeat.again(elsewhere.vm()))
                    .orElseGet(() -> ownBuild.again(latest.vm())));
        }
        if (!ownBuild.strays().isEmpty()) {
            return end(
                    Verdict.UNSTABLE,
                    "the build fails " + how() + ", but the chain's own build differs too, in one play of two",
                    latest);
        }
        String blame = ", and not when the turn is loaded: the build holds state that it should not";
        if (wrong.size() >= 2) {
            Attempt play = wrong.stream()
                    .filter(attempt -> !judge.matches(attempt))
                    .reduce((earlier, later) -> later)
                    .orElseThrow();
            return end(
                    Verdict.DIVERGED,
                    Phrases.differences(judge.divergence(play).differences()) + ", " + how() + blame,
                    play);
        }
        return latest.crashed()
                        && crashes >= CRASHES_FOR_A_VERDICT
                        && beside.get().number() < latest.number()
                ? end(Verdict.CRASHED, "the game crashes " + how() + blame + ". " + Phrases.failure(latest), latest)
                : new NotPassed(repeat.again(latest.vm()));
    }

    private String symptom(Attempt play) {
        return judge.matches(play) ? HookCheck.firstFault(play) : "the build failed";
    }

    private String how() {
        return "when played on from turn " + loaded;
    }

    private Finding end(Verdict verdict, String reason, Attempt play) {
        return new NotPassed(Conclusion.of(
                verdict, "turn " + turn + ": " + reason, judge.divergence(play).whenPlayedOnFrom(loaded)));
    }
}
