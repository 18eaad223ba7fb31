package sots.replayd.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import sots.replayd.chain.Chain;
import sots.replayd.checksum.AcceptRules;
import sots.replayd.plan.AffectedTurns;
import sots.replayd.plan.VerifyOptions;
import sots.replayd.shim.ShimConfig;
import sots.replayd.store.Refusal;
import sots.replayd.store.Sha;
import sots.replayd.store.UserFiles;

/**
 * A request to verify one chain or several.
 *
 * @param chains empty for all that the home has
 * @param accept the file of rules for known differences
 * @param engine the command that plays the turns in place of the game. It never comes from REST
 */
public record VerifyRequest(
        List<String> chains,
        GivenBuild given,
        VerifyOptions options,
        @Nullable Upload accept,
        @Nullable String engine) {
    private record CheckedChain(Chain chain, VerifySpec spec) {}

    /** What one chain is played with. */
    record ChainBuild(GivenBuild given, VerifySpec.@Nullable Retrying retrying) {}

    public Intake.CheckedRequest check(Intake intake) {
        return check(intake, _ -> new ChainBuild(given, null));
    }

    /** A retry has a build for each chain. */
    Intake.CheckedRequest check(Intake intake, Function<String, ChainBuild> builds) {
        List<String> names = chains.isEmpty()
                ? intake.context().chains().names()
                : chains.stream().distinct().toList();
        if (names.isEmpty()) {
            throw new Refusal("there is no chain to verify; `replayd record` makes one");
        }
        if (names.size() > 1 && options.turns() != null) {
            throw new Refusal("--turns is for one chain, and not for several");
        }
        String rules = rules();
        List<CheckedChain> checked = names.stream()
                .map(name -> check(intake, name, rules, builds.apply(name), names.size() > 1))
                .toList();
        checkTogether(checked);
        List<VerifySpec> specs = new ArrayList<>();
        for (CheckedChain one : checked) {
            if (hasTurnsToPlay(one)) {
                specs.add(one.spec());
            } else {
                intake.note(one.spec().chain() + " is left out: none of its turns calls a hook under test");
            }
        }
        if (specs.isEmpty()) {
            throw new Refusal(
                    "--affected: no turn of " + String.join(", ", names)
                            + " calls a hook under test, so nothing would be tested; `replayd coverage` says which hooks are called");
        }

        return intake.accept(names.size() == 1 ? specs.getFirst() : new SuiteSpec(specs));
    }

    private @Nullable String rules() {
        if (accept == null) {
            return null;
        }
        String text = UserFiles.text(accept.name(), accept.content());
        var _ = AcceptRules.parse(accept.name(), text);
        return text;
    }

    private CheckedChain check(
            Intake intake, String name, @Nullable String rules, ChainBuild build, boolean amongOthers) {
        if (engine != null) {
            // An engine's verdict goes by the saves alone, and each is checked as it is read.
            Chain chain = intake.context().chains().existing(name).read().forAnEngine();
            TurnRange turns = TurnRange.of(name, chain, options.turns());
            IntStream.rangeClosed(turns.first() - 1, turns.last())
                    .filter(turn -> chain.find(turn).isEmpty())
                    .findFirst()
                    .ifPresent(turn -> {
                        throw new Refusal(name + " has no turn " + turn
                                + "; give --turns that it has, each with the turn before");
                    });
            return new CheckedChain(
                    chain,
                    new VerifySpec(
                            name,
                            Sha.of(engine.getBytes(UTF_8)),
                            ShimConfig.EMPTY.with("hooks", "off"),
                            turns.first(),
                            turns.count(),
                            options,
                            rules,
                            engine,
                            null));
        }
        Chain chain = intake.openChain(name);
        TurnRange turns = TurnRange.of(name, chain, options.turns());
        VerifySpec.Retrying retrying = build.retrying();
        if (retrying != null && retrying.turn().turn() > turns.last()) {
            throw new Refusal(name + " no longer has turn " + retrying.turn().turn() + "; start a new verify");
        }
        BuildUnderTest tested = BuildUnderTest.of(name, chain, build.given(), options);
        intake.keep(build.given().dll());
        intake.noteFirst(tested.notes().stream()
                .map(note -> amongOthers ? name + ": " + note : note)
                .toList());
        if (options.affected() && chain.shimHooks().isEmpty()) {
            intake.note(name
                    + " does not know which hooks its turns call, so all are played. It learns that from `replayd verify "
                    + name + "`");
        }
        return new CheckedChain(
                chain,
                new VerifySpec(
                        name,
                        tested.build().dll(),
                        tested.build().config(),
                        turns.first(),
                        turns.count(),
                        options,
                        rules,
                        null,
                        retrying));
    }

    private boolean hasTurnsToPlay(CheckedChain checked) {
        VerifySpec spec = checked.spec();
        AffectedTurns affected = AffectedTurns.of(checked.chain(), spec.cfg(), Set.of());
        return !options.affected()
                || spec.retrying() != null
                || spec.cfg().mode("").runsNewCode()
                || IntStream.range(spec.firstTurn(), spec.firstTurn() + spec.turnsTotal())
                        .anyMatch(affected::includes);
    }

    private static void checkTogether(List<CheckedChain> checked) {
        CheckedChain first = checked.getFirst();
        for (CheckedChain other : checked) {
            if (!other.chain().policy().equals(first.chain().policy())
                    || !game(other).equals(game(first))) {
                throw new Refusal(first.spec().chain() + " and " + other.spec().chain()
                        + " are not of one game executable and one policy; verify them apart");
            }
        }
    }

    private static Optional<Sha> game(CheckedChain checked) {
        return Optional.ofNullable(checked.chain().origin()).map(Chain.Origin::exe);
    }
}
