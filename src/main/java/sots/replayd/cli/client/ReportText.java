package sots.replayd.cli.client;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import sots.replayd.api.RunView;
import sots.replayd.cli.common.Console;
import sots.replayd.cli.common.TraceText;
import sots.replayd.plan.Verdict;
import sots.replayd.shim.Build;
import sots.replayd.waiting.Waiter;

/** A run's report for a person. The verdict is the last line. */
final class ReportText {
    private static final int MOST_HOOKS = 20;

    private ReportText() {}

    static void print(Console console, RunView run) {
        console.say(heading(run));
        if (run.chains().stream().map(RunView::shim).distinct().count() > 1) {
            run.chains()
                    .forEach(chain ->
                            console.say("build on " + chain.chain() + ": " + build(requireNonNull(chain.shim()))));
        } else if (run.shim() != null) {
            console.say("build: " + build(run.shim()));
        }
        if (run.engine() != null) {
            console.say("engine: " + run.engine());
        }
        run.notes().forEach(note -> console.say("note: " + note));
        run.retried().forEach(retry -> console.say(line(run, retry)));
        run.turns().stream().filter(turn -> turn.relabelling() != null).forEach(turn -> console.say(line(run, turn)));
        hooks(console, run);
        sweep(console, run.sweep());
        for (RunView chain : run.chains()) {
            FindingsText.print(console, chain);
            console.say(chain.chain() + "  " + requireNonNullElse(chain.verdict(), chain.state())
                    + (chain.verdict() == null ? "" : ": " + chain.reason()));
        }
        if (run.chains().isEmpty()) {
            FindingsText.print(console, run);
        }
        whatNext(console, run);
        if (run.verdict() != null) {
            console.say(run.verdict() + ": " + run.reason());
        }
    }

    private static void whatNext(Console console, RunView run) {
        RunView.LastMatchView last = run.lastMatched();
        if (last != null && run.divergence() != null) {
            console.say("turn " + run.divergence().turn() + " last matched in "
                    + (last.run() == null ? "the chain's recording" : "run " + last.run())
                    + (last.label() == null ? "" : " (" + last.label() + ")") + ", under build " + build(last.shim()));
        }
        if (run.pruned()) {
            console.say("evidence: it has been pruned");
        } else if (run.retries() > 0 || run.divergence() != null) {
            console.say(
                    run.engine() != null
                            ? "evidence: --out DIR keeps the saves and the engine's output"
                            : "evidence: runs/" + run.id()
                                    + " in the daemon's home; `replayd dashboard` shows it, and --out downloads it");
        }
        if (run.replay() != null) {
            console.say(
                    "to play that turn again" + (run.engine() == null ? " with the same DLL: " : ": ") + run.replay());
        }
        if (run.canRetry() || (run.bisectOf() != null && run.divergence() != null)) {
            console.say(
                    "to try a fix: replayd retry " + requireNonNullElse(run.bisectOf(), run.id()) + " --shim NEW.dll");
        }
    }

    private static String build(RunView.Shim shim) {
        return requireNonNullElse(shim.buildId(), "(no id)") + ", " + new Build(shim.dll(), shim.cfg()).describe();
    }

    /** A line of `replayd runs`. */
    static String listed(RunView run) {
        return run.created().truncatedTo(ChronoUnit.SECONDS) + "  " + heading(run)
                + (run.chains().isEmpty() ? Stream.of(run) : run.chains().stream())
                        .flatMap(one -> Stream.ofNullable(one.shim()))
                        .map(shim ->
                                "  [" + shim.dll().brief() + " " + shim.cfg().modes() + "]")
                        .distinct()
                        .collect(Collectors.joining());
    }

    /** Empty if the run is playing, or about to, or if its start is not known. */
    static String expectedStart(RunView run) {
        Duration wait =
                run.expectedStart() == null ? Duration.ZERO : Duration.between(Instant.now(), run.expectedStart());
        return wait.toSeconds() < 1 ? "" : ", expected to start in about " + Waiter.inWords(wait);
    }

    static String heading(RunView run) {
        return "run " + run.id() + "  " + run.kind() + (run.chain() == null ? "" : " " + run.chain())
                + (run.chainRemoved() ? " [chain removed]" : "")
                + (run.label() == null ? "" : " (" + run.label() + ")")
                + (run.owner() == null ? "" : " by " + run.owner()) + "  "
                + requireNonNullElse(run.verdict(), run.state()) + "  " + progress(run) + expectedStart(run)
                + (run.retries() == 0 ? "" : ", " + run.retries() + " retried")
                + (run.state() != RunView.State.DONE && run.reason() != null ? ": " + run.reason() : "");
    }

    /** A verify of some turns must not read as one of all, so a MATCH gives its verdict's own words. */
    private static String progress(RunView run) {
        if (run.verdict() == Verdict.MATCH
                || run.verdict() == Verdict.ACCEPTED
                || run.kind().equals("damaged")) {
            return String.valueOf(run.reason());
        }
        return run.kind().equals("bisect")
                ? run.probes() + " probes"
                : run.turnsDone() + " of " + run.turnsTotal() + " turns";
    }

    static String line(RunView run, RunView.Retry retry) {
        return "retry: turn " + retry.turn() + ", attempt " + retry.attempt()
                + (run.engine() == null ? " on VM " + retry.vm() : "") + ": " + retry.reason();
    }

    static String line(RunView run, RunView.Turn turn) {
        return (turn.chain() == null ? "" : turn.chain() + "  ") + "turn " + turn.turn() + "  "
                + (turn.purpose().equals(run.kind()) || turn.chain() != null ? "" : turn.purpose() + "  ")
                + (turn.crashed() ? "crashed" : turn.root().substring(0, 16))
                + "  " + turn.reached().name().toLowerCase(Locale.ROOT)
                + (turn.relabelling() == null ? "" : "  matches modulo pi = " + turn.relabelling())
                + (turn.accepted() ? "  differs as the rules accept" : "");
    }

    /** The hooks that ran new code. The JSON has every hook, turn by turn. */
    private static void hooks(Console console, RunView run) {
        RunView.Shim shim = run.shim();
        if (shim == null || !run.kind().matches("verify|suite")) {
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

    private static void sweep(Console console, List<RunView.Setting> rows) {
        int width = rows.stream().mapToInt(row -> row.setting().length()).max().orElse(0);
        for (RunView.Setting row : rows) {
            String outcome = !row.moved().isEmpty()
                    ? row.moved().size() + " leaf/leaves moved"
                    : row.relabelling() != null ? "same modulo pi = " + row.relabelling() : "same";
            console.say(row.setting() + " ".repeat(width - row.setting().length()) + "  "
                    + row.root().abbreviated() + "  " + (row.equals(rows.getFirst()) ? "baseline" : outcome)
                    + (row.controlWords().isEmpty() ? "" : "  fpu_cw " + row.controlWords()));
            FindingsText.leaves(console, row.moved());
        }
    }
}
