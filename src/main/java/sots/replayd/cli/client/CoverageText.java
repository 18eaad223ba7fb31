package sots.replayd.cli.client;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import sots.replayd.api.CoverageView;
import sots.replayd.api.CoverageView.CalledIn;
import sots.replayd.api.CoverageView.CoveredChain;
import sots.replayd.api.CoverageView.CoveredHook;
import sots.replayd.api.CoverageView.CoveredRun;
import sots.replayd.api.CoverageView.CoveredRunHook;
import sots.replayd.api.CoverageView.CoveredSubsystem;
import sots.replayd.cli.common.Console;

/** Prints a {@link CoverageView}: sums first, and the long lists only when they are asked for. */
record CoverageText(Console console, CoverageView coverage) {
    void print(boolean eachTurn, @Nullable String fields) {
        console.say("coverage of "
                + coverage.chains().stream()
                        .map(chain -> chain.name() + " (" + count(chain.turns().size(), "turn") + ")")
                        .collect(joining(", ")));
        coverage.notes().forEach(note -> console.say("note: " + note));
        hooks();
        if (coverage.run() != null) {
            run(coverage.run());
        }
        subsystems();
        if (eachTurn) {
            coverage.chains().forEach(this::turns);
        }
        if (fields != null) {
            fields(fields);
        }
        if (!eachTurn && fields == null) {
            console.say("");
            console.say("--each-turn lists the hooks of each turn, and --fields PATH the fields of a subsystem");
        }
    }

    private void hooks() {
        hooks("hooks called in a turn", CalledIn.TURN);
        hooks("hooks seen only while a save loads", CalledIn.LOAD);
        hooks("hooks called in no turn and no load, so at most at launch", CalledIn.NEITHER);
        hooks("hooks not seen, which a chain may call all the same", CalledIn.UNKNOWN);
    }

    private void hooks(String heading, CalledIn calledIn) {
        List<CoveredHook> hooks = coverage.hooks().stream()
                .filter(hook -> hook.calledIn() == calledIn)
                .toList();
        section(
                heading,
                hooks,
                hook -> hook.hook()
                        + (hook.turns() == 0
                                ? ""
                                : "  " + count(hook.calls(), "call") + " in " + count(hook.turns(), "turn"))
                        + (hook.unknownIn().isEmpty()
                                ? ""
                                : "  (not known for " + String.join(", ", hook.unknownIn()) + ")"));
    }

    private void run(CoveredRun run) {
        console.say("");
        console.say("run " + run.id() + " has counted " + count(run.turnsDone(), "turn")
                + "; its calls include those of launches and loads");
        run(
                run,
                "left in trace, so their new code did not run",
                hook -> hook.mode().equals("trace"));
        run(run, "left off", hook -> hook.mode().equals("off"));
        run(run, "compared", hook -> hook.mode().equals("compare"));
        run(run, "replaced", hook -> hook.mode().equals("replace"));
        run(
                run,
                "in no chain's DLL, so only the run says whether they are called",
                hook -> Boolean.FALSE.equals(hook.inChains()));
    }

    private void run(CoveredRun run, String heading, Predicate<CoveredRunHook> chosen) {
        section(
                "hooks of run " + run.id() + " " + heading,
                run.hooks().stream().filter(chosen).toList(),
                hook -> hook.hook() + "  " + (hook.calls() == null ? "calls not known" : count(hook.calls(), "call")));
    }

    private void subsystems() {
        List<CoveredSubsystem> all = coverage.subsystems();
        int changing = all.stream().mapToInt(one -> one.changing().size()).sum();
        int constant = all.stream().mapToInt(one -> one.constant().size()).sum();
        console.say("");
        console.say("fields: " + changing + " change, and " + constant + " never do");
        console.say("  change   never  subsystem");
        for (CoveredSubsystem one : all) {
            console.say(String.format(
                    Locale.ROOT,
                    "%8d%8d  %s",
                    one.changing().size(),
                    one.constant().size(),
                    one.subsystem()));
        }
    }

    private void turns(CoveredChain chain) {
        section("turns of " + chain.name(), chain.turns(), turn -> "turn " + turn.turn() + "  " + calls(turn.hooks()));
    }

    private static String calls(@Nullable Map<String, Long> hooks) {
        if (hooks == null) {
            return "not known";
        }
        return hooks.isEmpty()
                ? "no hook"
                : hooks.entrySet().stream()
                        .map(hook -> hook.getKey() + " x" + hook.getValue())
                        .collect(joining(", "));
    }

    private void fields(String start) {
        List<String> changing = fields(start, CoveredSubsystem::changing);
        List<String> constant = fields(start, CoveredSubsystem::constant);
        section("fields of " + start + " that change", changing, path -> path);
        section("fields of " + start + " that never change", constant, path -> path);
        if (changing.isEmpty() && constant.isEmpty()) {
            console.say("");
            console.say("no field's path starts with " + start + "; give one of the subsystems above");
        }
    }

    private List<String> fields(String start, Function<CoveredSubsystem, List<String>> paths) {
        return coverage.subsystems().stream()
                .flatMap(one -> paths.apply(one).stream()
                        .filter(path -> one.subsystem().equals(start) || path.startsWith(start)))
                .toList();
    }

    /** An empty list is left out, since "0 uncalled" would be false of a chain whose hooks are not known. */
    private <T> void section(String heading, List<T> items, Function<T, String> line) {
        if (!items.isEmpty()) {
            console.say("");
            console.say(heading + " (" + items.size() + "):");
            items.forEach(item -> console.say("  " + line.apply(item)));
        }
    }

    private static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }
}
