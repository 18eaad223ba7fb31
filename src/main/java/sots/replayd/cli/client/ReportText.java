package sots.replayd.cli.client;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import sots.replayd.api.DivergenceView;
import sots.replayd.api.LeafView;
import sots.replayd.api.RunView;
import sots.replayd.cli.common.Console;
import sots.replayd.cli.common.TraceText;
import sots.replayd.plan.Verdict;
import sots.replayd.shim.Build;
import sots.replayd.shim.Suspect;

/** A run's report for a person. The verdict is the last line. */
final class ReportText {
    private static final int MOST_LEAVES = 40;
    private static final int MOST_UNCONFIRMED = 10;
    private static final int MOST_HOOKS = 20;

    private ReportText() {}

    static void print(Console console, RunView run) {
        console.say(heading(run));
        if (run.shim() != null) {
            console.say("build: " + requireNonNullElse(run.shim().buildId(), "(no id)") + ", "
                    + new Build(run.shim().dll(), run.shim().cfg()).describe());
        }
        run.notes().forEach(note -> console.say("note: " + note));
        run.retried().forEach(retry -> console.say(line(retry)));
        run.turns().stream().filter(turn -> turn.relabelling() != null).forEach(turn -> console.say(line(run, turn)));
        hooks(console, run);
        sweep(console, run.sweep());
        Optional.ofNullable(run.unconfirmedDivergence())
                .ifPresent(found -> unconfirmed(found).forEach(console::say));
        if (run.divergence() != null) {
            divergence(console, run.divergence());
        }
        run.culprits().forEach(culprit -> culprit(console, culprit));
        if (run.retries() > 0 || run.divergence() != null) {
            console.say("evidence: runs/" + run.id()
                    + " in the daemon's home; `replayd dashboard` shows it, and --out downloads it");
        }
        if (run.replay() != null) {
            console.say("to play that turn again: " + run.replay());
        }
        if (run.verdict() != null) {
            console.say(run.verdict() + ": " + run.reason());
        }
    }

    static String heading(RunView run) {
        return "run " + run.id() + "  " + run.kind() + (run.chain() == null ? "" : " " + run.chain())
                + (run.label() == null ? "" : " (" + run.label() + ")")
                + "  " + requireNonNullElse(run.verdict(), run.state())
                + "  "
                + progress(run)
                + (run.retries() == 0 ? "" : ", " + run.retries() + " retried")
                + (run.state() != RunView.State.DONE && run.reason() != null ? ": " + run.reason() : "");
    }

    /** A verify of some turns must not read as one of all, so a MATCH gives its verdict's own words. */
    private static String progress(RunView run) {
        if (run.verdict() == Verdict.MATCH || run.kind().equals("damaged")) {
            return String.valueOf(run.reason());
        }
        return run.kind().equals("bisect")
                ? run.probes() + " probes"
                : run.turnsDone() + " of " + run.turnsTotal() + " turns";
    }

    static String line(RunView.Retry retry) {
        return "retry: turn " + retry.turn() + ", attempt " + retry.attempt() + " on VM " + retry.vm() + ": "
                + retry.reason();
    }

    static String line(RunView run, RunView.Turn turn) {
        return "turn " + turn.turn() + "  " + (turn.purpose().equals(run.kind()) ? "" : turn.purpose() + "  ")
                + (turn.crashed() ? "crashed" : turn.root().substring(0, 16))
                + "  " + turn.reached().name().toLowerCase(Locale.ROOT)
                + (turn.relabelling() == null ? "" : "  matches modulo pi = " + turn.relabelling());
    }

    /** The hooks that ran new code. The JSON has every hook, turn by turn. */
    private static void hooks(Console console, RunView run) {
        RunView.Shim shim = run.shim();
        if (shim == null || !run.kind().equals("verify")) {
            return;
        }
        console.saySome(
                run.hookTotals().entrySet().stream()
                        .filter(hook -> shim.cfg().tests(hook.getKey()))
                        .map(hook -> TraceText.line(
                                hook.getKey() + " ("
                                        + shim.cfg().mode(hook.getKey()).word() + ")",
                                hook.getValue()))
                        .toList(),
                MOST_HOOKS);
    }

    private static void divergence(Console console, DivergenceView divergence) {
        if (!divergence.differences().isEmpty()) {
            console.say("turn " + divergence.turn() + ": "
                    + divergence.differences().size() + " leaf difference(s) in "
                    + String.join(", ", divergence.subsystems()));
            leaves(console, divergence.differences());
        }
        divergence.hookRecords().forEach(fault -> console.say(TraceText.line(fault)));
        divergence.suspectHooks().forEach(suspect -> suspect(console, suspect));
    }

    static List<String> unconfirmed(DivergenceView found) {
        List<String> lines = new ArrayList<>(List.of("unconfirmed: turn " + found.turn()
                + (found.differences().isEmpty()
                        ? " has a hook's fault"
                        : " has " + found.differences().size() + " leaf difference(s)")
                + ", which may yet be the lab's doing"));
        found.differences().stream().limit(MOST_UNCONFIRMED).forEach(leaf -> lines.add("  " + leaf.line()));
        found.hookRecords()
                .forEach(fault ->
                        lines.add("  hook " + fault.hook() + " logged " + (fault.error() ? "err" : "diverged")));
        return lines;
    }

    private static void suspect(Console console, Suspect suspect) {
        Suspect.Call call = suspect.call();
        console.say("suspect: " + suspect.hook() + "(" + String.join(", ", call.args()) + "), call " + call.number()
                + (call.within().isEmpty() ? "" : ", within " + String.join(" > ", call.within())));
        suspect.fields().forEach(field -> console.say("  " + field.line()));
    }

    private static void culprit(Console console, RunView.CulpritView culprit) {
        if (!culprit.hooks().isEmpty()) {
            console.say("culprit: " + String.join(" with ", culprit.hooks())
                    + (culprit.crashes()
                            ? " crashes the game"
                            : " moves " + culprit.differences().size() + " leaf/leaves"));
            leaves(console, culprit.differences());
        }
    }

    private static void sweep(Console console, List<RunView.Setting> rows) {
        int width = rows.stream().mapToInt(row -> row.setting().length()).max().orElse(0);
        for (RunView.Setting row : rows) {
            String outcome = !row.moved().isEmpty()
                    ? row.moved().size() + " leaf/leaves moved"
                    : row.relabelling() != null ? "same modulo pi = " + row.relabelling() : "same";
            console.say(row.setting() + " ".repeat(width - row.setting().length()) + "  "
                    + row.root().abbreviated() + "  " + (row.equals(rows.get(0)) ? "baseline" : outcome)
                    + (row.controlWords().isEmpty() ? "" : "  fpu_cw " + row.controlWords()));
            leaves(console, row.moved());
        }
    }

    private static void leaves(Console console, List<LeafView> leaves) {
        console.saySome(leaves.stream().map(leaf -> "  " + leaf.line()).toList(), MOST_LEAVES);
    }
}
