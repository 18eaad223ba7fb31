package sots.replayd.server;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import sots.replayd.lab.CommandOutput;
import sots.replayd.lab.LocalCommand;
import sots.replayd.run.FailureText;
import sots.replayd.run.Report;
import sots.replayd.scheduler.RunListener;
import sots.replayd.store.Json;
import sots.replayd.waiting.Waiter;

/** Gives a run's JSON to {@code notify.command}. That happens on a thread of its own, so whatever the command does, no run waits for it. */
final class Notifier implements RunListener, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Notifier.class);
    private static final Duration WAIT_AT_THE_END = Duration.ofSeconds(5);

    private final List<String> command;
    private final Duration deadline;
    private final RunViews views;
    private final Waiter waiter = new Waiter(Duration.ZERO);
    private final ExecutorService oneAtATime =
            Executors.newSingleThreadExecutor(Thread.ofVirtual().name("notify").factory());

    /** @param command empty to tell nobody */
    Notifier(List<String> command, Duration deadline, RunViews views) {
        this.command = command;
        this.deadline = deadline;
        this.views = views;
    }

    @Override
    public void finished(Report report) {
        tell(report);
    }

    @Override
    public void needsHelp(Report report) {
        tell(report);
    }

    private synchronized void tell(Report report) {
        if (!command.isEmpty() && !oneAtATime.isShutdown()) {
            oneAtATime.execute(() -> run(report));
        }
    }

    private void run(Report report) {
        int id = report.header().id();
        try {
            CommandOutput output = LocalCommand.run(command, Json.line(views.whole(report)) + "\n", deadline, waiter);
            if (output.exit() != 0) {
                LOG.warn(
                        "run {}: notify.command exited with {}: {}",
                        id,
                        output.exit(),
                        output.err().strip());
            }
        } catch (RuntimeException e) {
            LOG.warn("run {}: notify.command failed: {}", id, FailureText.of(e));
        }
    }

    @Override
    public synchronized void close() {
        oneAtATime.shutdown();
        try {
            if (!oneAtATime.awaitTermination(WAIT_AT_THE_END.toMillis(), TimeUnit.MILLISECONDS)) {
                oneAtATime.shutdownNow();
                waiter.stop();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
