package sots.replayd.scheduler;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import sots.replayd.attempt.Attempt;
import sots.replayd.run.RecordSpec;
import sots.replayd.run.RunSpec;
import sots.replayd.run.RunStatus;
import sots.replayd.run.TurnTimes;

/** Guesses when each queued run will start, from how long the latest turns took. */
public final class QueueForecast {
    private static final int LATEST_TURNS = 5;
    private static final int LATEST_RUNS = 10;

    private final Scheduler scheduler;

    private final AtomicBoolean recalled = new AtomicBoolean();

    /** Guarded by this object's lock. */
    private final Map<Attempt.Reached, Deque<Long>> millis = new EnumMap<>(Attempt.Reached.class);

    QueueForecast(Scheduler scheduler) {
        this.scheduler = scheduler;
    }

    /**
     * By run, for those that are not playing. A run is left out if nothing tells how long those before it take.
     *
     * @param from when the runners can begin
     * @param runners how many of them can
     */
    public Map<Integer, Instant> starts(Instant from, int runners) {
        Map<Integer, Instant> starts = new HashMap<>();
        Instant free = from;
        for (ActiveRun run : scheduler.inOrderOfPlay()) {
            if (!(run.status() instanceof RunStatus.Running)) {
                starts.put(run.id(), free.truncatedTo(ChronoUnit.SECONDS));
            }
            Optional<Duration> left = timeLeft(run, runners);
            if (left.isEmpty()) {
                break;
            }
            free = free.plus(left.get());
        }
        return starts;
    }

    synchronized void attempted(Attempt attempt) {
        if (attempt.outcome() instanceof Attempt.Played) {
            Deque<Long> latest = millis.computeIfAbsent(attempt.reached(), _ -> new ArrayDeque<>());
            latest.addLast(attempt.millis());
            if (latest.size() > LATEST_TURNS) {
                latest.removeFirst();
            }
        }
    }

    private Optional<Duration> timeLeft(ActiveRun run, int runners) {
        RunSpec spec = run.state().request().task();
        if (run.status() instanceof RunStatus.Running running
                && running.estimateSeconds() != null
                && !(spec instanceof RecordSpec)) {
            return Optional.of(Duration.ofSeconds(running.estimateSeconds()));
        }
        // A run that is past its expected time is confirming something, which takes a launch at least.
        Duration spent = Duration.ofMillis(
                run.state().attempts().stream().mapToLong(Attempt::millis).sum());
        return pace().map(pace -> Collections.max(
                List.of(pace.launched(), spec.expectedTime(pace).minus(spent).dividedBy(runners))));
    }

    /** A way to reach a turn that was never seen is taken to be as slow as the next slower one. */
    private Optional<TurnTimes> pace() {
        recallEarlierRuns();
        return median(Attempt.Reached.LAUNCHED).map(launched -> {
            Duration loaded = median(Attempt.Reached.LOADED).orElse(launched);
            return new TurnTimes(
                    launched, loaded, median(Attempt.Reached.CONTINUED).orElse(loaded));
        });
    }

    private void recallEarlierRuns() {
        if (!recalled.getAndSet(true)) {
            scheduler.runs().latestAttempts(LATEST_RUNS).forEach(this::attempted);
        }
    }

    private synchronized Optional<Duration> median(Attempt.Reached reached) {
        return Optional.ofNullable(millis.get(reached))
                .map(latest -> latest.stream().sorted().toList().get((latest.size() - 1) / 2))
                .map(Duration::ofMillis);
    }
}
