package sots.replayd.cli.client;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import me.tongfei.progressbar.ConsoleProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import sots.replayd.api.RunView;
import sots.replayd.api.Status;
import sots.replayd.cli.common.Console;
import sots.replayd.waiting.Look;
import sots.replayd.waiting.TimedOut;
import sots.replayd.waiting.Waiter;

/** Shows a run's progress until it is done: a bar on a terminal, and plain lines in a pipe. */
final class Follower {
    private static final Duration POLL = Duration.ofMillis(150);
    /** Long enough for a daemon to be restarted. */
    private static final Duration SILENCE = Duration.ofSeconds(30);

    private final Console console;
    private final Client client;
    private final PrintWriter lines;
    private final Set<String> told = new HashSet<>();

    Follower(Console console, Client client, PrintWriter lines) {
        this.console = console;
        this.client = client;
        this.lines = lines;
    }

    RunView untilDone(RunView queued) {
        lines.println("run " + queued.id() + " is queued; `replayd cancel " + queued.id()
                + "` stops it, and Ctrl-C only stops watching");
        Waiter waiter = new Waiter(POLL);
        try (ProgressBar bar = console.terminal() ? bar(queued) : null) {
            for (RunView run = queued; run.state() != RunView.State.DONE; ) {
                waiter.pause(POLL);
                run = ask(waiter, "/api/runs/" + queued.id() + "?brief=true", RunView.class);
                if (run.unconfirmedDivergence() != null
                        && run.state() != RunView.State.DONE
                        && told.add(run.unconfirmedDivergence().evidence())) {
                    showUnconfirmed(run, ask(waiter, "/api/runs/" + queued.id(), RunView.class), bar != null);
                }
                if (bar == null) {
                    tell(run);
                } else {
                    bar.maxHint(run.turnsTotal())
                            .stepTo(run.turnsDone())
                            .setExtraMessage(String.format(
                                    Locale.ROOT, "%-48.48s", activity(run, ask(waiter, "/api/status", Status.class))));
                }
            }
        }
        return ask(waiter, "/api/runs/" + queued.id(), RunView.class);
    }

    private <T> T ask(Waiter waiter, String path, Class<T> type) {
        try {
            return waiter.until("the daemon", SILENCE, () -> {
                try {
                    return Look.met(client.get(path, type));
                } catch (Client.NoDaemon e) {
                    return Look.notYet(String.valueOf(e.getMessage()));
                }
            });
        } catch (TimedOut e) {
            throw new UncheckedIOException(
                    e.getMessage() + ". The run goes on when the daemon does", new IOException(e));
        }
    }

    /** A brief run has no leaves, so this takes the whole one too. */
    private void showUnconfirmed(RunView brief, RunView whole, boolean belowBar) {
        if (belowBar) {
            console.err().println();
        } else {
            tell(brief);
        }
        Optional.ofNullable(whole.unconfirmedDivergence())
                .map(ReportText::unconfirmed)
                .orElse(List.of())
                .forEach(line -> lines.println(Console.printable(line)));
    }

    private void tell(RunView run) {
        if (run.state() == RunView.State.WAITING) {
            once("waiting: " + run.reason());
        } else if (run.state() == RunView.State.RUNNING && run.reason() != null) {
            once(run.reason());
        }
        run.retried().forEach(retry -> once(ReportText.line(retry)));
        run.turns().forEach(turn -> once(ReportText.line(run, turn)));
        afterTheTurns(run).ifPresent(this::once);
    }

    private static Optional<String> afterTheTurns(RunView run) {
        if (run.state() == RunView.State.DONE) {
            return Optional.empty();
        }
        if (run.kind().equals("verify") && run.divergence() != null) {
            return Optional.of("turn " + run.divergence().turn() + " is confirmed; bisecting, " + run.probes()
                    + " probe(s) played");
        }
        return run.turnsReplayed() == 0
                ? Optional.empty()
                : Optional.of("replayed " + run.turnsReplayed() + " of " + run.turnsTotal() + " turns");
    }

    private void once(String line) {
        if (told.add(line)) {
            lines.println(Console.printable(line));
        }
    }

    private static String activity(RunView run, Status status) {
        String doing = status.vms().stream()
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
        return Console.printable((left == null
                        ? afterTheTurns(run).map(text -> text + ", ").orElse("")
                        : "about " + Waiter.inWords(Duration.ofSeconds(Math.max(1, left))) + " left, ")
                + doing);
    }

    private static ProgressBar bar(RunView run) {
        return new ProgressBarBuilder()
                .setTaskName(run.kind())
                .setInitialMax(run.turnsTotal())
                .setStyle(ProgressBarStyle.ASCII)
                .setUpdateIntervalMillis((int) POLL.toMillis())
                .setConsumer(new ConsoleProgressBarConsumer(System.err))
                .continuousUpdate()
                .hideEta()
                .build();
    }
}
