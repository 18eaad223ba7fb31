package sots.replayd.cli.client;

import java.io.PrintWriter;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import me.tongfei.progressbar.ConsoleProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import sots.replayd.api.RunView;
import sots.replayd.api.VmStatus;
import sots.replayd.cli.common.Console;
import sots.replayd.store.Printable;
import sots.replayd.waiting.Waiter;

/** Shows a run's progress until it is done: a bar on a terminal, and plain lines in a pipe. */
final class Follower {
    private static final int REDRAW_MILLIS = 150;

    private final Console console;
    private final RunSource source;
    private final PrintWriter lines;
    private final Set<String> told = new HashSet<>();

    Follower(Console console, RunSource source, PrintWriter lines) {
        this.console = console;
        this.source = source;
        this.lines = lines;
    }

    RunView untilDone(RunView queued) {
        if (queued.state() == RunView.State.DONE) {
            return source.run(false);
        }
        if (queued.engine() == null) {
            lines.println("run " + queued.id() + " is " + queued.state() + ReportText.expectedStart(queued)
                    + "; `replayd cancel " + queued.id() + "` stops it, and after Ctrl-C `replayd wait " + queued.id()
                    + "` watches again");
        }
        Waiter waiter = new Waiter(source.betweenLooks());
        try (ProgressBar bar = console.terminal() ? bar(queued) : null) {
            for (RunView run = queued; run.state() != RunView.State.DONE; ) {
                waiter.pause(source.betweenLooks());
                run = source.run(true);
                if (run.unconfirmedDivergence() != null
                        && run.state() != RunView.State.DONE
                        && told.add(run.unconfirmedDivergence().evidence())) {
                    showUnconfirmed(run, source.run(false), bar != null);
                }
                if (bar == null) {
                    tell(run);
                } else {
                    bar.maxHint(run.turnsTotal())
                            .stepTo(run.turnsDone())
                            .setExtraMessage(String.format(Locale.ROOT, "%-48.48s", activity(run, source.vms())));
                }
            }
        }
        return source.run(false);
    }

    /** A brief run has no leaves, so this takes the whole one too. */
    private void showUnconfirmed(RunView brief, RunView whole, boolean belowBar) {
        if (belowBar) {
            console.err().println();
        } else {
            tell(brief);
        }
        Optional.ofNullable(whole.unconfirmedDivergence())
                .map(FindingsText::unconfirmed)
                .orElse(List.of())
                .forEach(line -> lines.println(Printable.line(line)));
    }

    private void tell(RunView run) {
        if (run.state() == RunView.State.WAITING) {
            once("waiting: " + run.reason());
        } else if (run.state() == RunView.State.RUNNING && run.reason() != null) {
            once(run.reason());
        }
        run.retried().forEach(retry -> once(ReportText.line(run, retry)));
        run.turns().forEach(turn -> once(ReportText.line(run, turn)));
        Stream.concat(Stream.of(run), run.chains().stream())
                .forEach(verify -> verify.divergences().stream()
                        .filter(found -> !found.confirmed())
                        .forEach(found -> once((run.chains().isEmpty() ? "" : verify.chain() + "  ") + "turn "
                                + found.turn() + "  fails (played once)")));
        afterTheTurns(run).ifPresent(this::once);
    }

    private static Optional<String> afterTheTurns(RunView run) {
        if (run.state() == RunView.State.DONE) {
            return Optional.empty();
        }
        if (run.kind().equals("verify") && run.divergence() != null && run.probes() != null) {
            return Optional.of("turn " + run.divergence().turn() + " is confirmed; bisecting, " + run.probes()
                    + " probe(s) played");
        }
        return run.turnsReplayed() == 0
                ? Optional.empty()
                : Optional.of("replayed " + run.turnsReplayed() + " of " + run.turnsTotal() + " turns");
    }

    private void once(String line) {
        if (told.add(line)) {
            lines.println(Printable.line(line));
        }
    }

    private static String activity(RunView run, List<VmStatus> vms) {
        String doing = vms.stream()
                .filter(vm -> Integer.valueOf(run.id()).equals(vm.run()))
                .map(vm -> (vm.help() == null ? "" : "MAY NEED HELP: ")
                        + (vm.turn() == null ? "" : "turn " + vm.turn() + ": ")
                        + vm.step())
                .findFirst()
                .orElse(
                        run.state() == RunView.State.WAITING
                                ? "waiting: " + run.reason()
                                : run.state().toString());
        Long left = run.estimateSeconds();
        return Printable.line((left == null
                        ? afterTheTurns(run).map(text -> text + ", ").orElse("")
                        : "about " + Waiter.inWords(Duration.ofSeconds(Math.max(1, left))) + " left, ")
                + doing);
    }

    private static ProgressBar bar(RunView run) {
        return new ProgressBarBuilder()
                .setTaskName(run.kind())
                .setInitialMax(run.turnsTotal())
                .setStyle(ProgressBarStyle.ASCII)
                .setUpdateIntervalMillis(REDRAW_MILLIS)
                .setConsumer(new ConsoleProgressBarConsumer(System.err))
                .continuousUpdate()
                .hideEta()
                .build();
    }
}
