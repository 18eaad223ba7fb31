package sots.replayd.scheduler;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import sots.replayd.attempt.Attempt;
import sots.replayd.attempt.Job;
import sots.replayd.run.RunState;
import sots.replayd.run.RunStatus;
import sots.replayd.waiting.Stopwatch;

/**
 * Which runners are at one run, and which job each has. Every method is a short step under this object's lock: none
 * reads a file, asks the plan or calls out. Each ends by publishing a {@link Snapshot}, which is read with no lock.
 */
final class Assignments {
    private final Supplier<RunState> latest;

    // This object's lock guards all of these.
    private final Map<Integer, RunnerState> runners = new TreeMap<>();
    private final Stopwatch withoutRunner = new Stopwatch();
    private int attempts;
    private boolean finishing;

    /** Lags behind the log until the runner that wrote to it has claimed its next job, so that an idle one cannot take a recording's only job from it. */
    private RunState state;

    private volatile Snapshot snapshot;

    record Snapshot(RunState state, RunStatus status, Map<Integer, RunnerState> runners) {}

    /** A job, with the number that its attempt gets. */
    record NumberedJob(int number, Job job) {}

    Assignments(Supplier<RunState> latest) {
        this.latest = latest;
        state = latest.get();
        attempts = state.history().lastNumber();
        snapshot = new Snapshot(state, new RunStatus.Queued(), Map.of());
    }

    Snapshot snapshot() {
        return snapshot;
    }

    /** Engages the runner if there is work for it. Until a runner has been inspected, that is the only work. */
    synchronized boolean offer(int runner) {
        RunnerState before = runners.get(runner);
        if (state.conclusion().isPresent() || before instanceof RunnerState.Lost) {
            return false;
        }
        Job job = choose(runner, null);
        boolean wanted = state.build().isEmpty() ? !anyEngaged() : job != null;
        if (wanted) {
            runners.put(runner, new RunnerState.Acquiring(job, before == null ? null : before.obstacle()));
            publish();
        }
        return wanted;
    }

    /** The job that it was offered is chosen again, since the other runners may have moved on. */
    synchronized void acquired(int runner) {
        set(runner, new RunnerState.InSession(null, null, null));
    }

    /** The job that is kept for the runner, or else the next one for it. */
    synchronized Optional<NumberedJob> nextJob(int runner) {
        RunnerState.InSession session = session(runner);
        state = latest.get();
        Job job = session.job() != null ? session.job() : choose(runner, session.last());
        set(runner, new RunnerState.InSession(job, session.last(), session.help()));
        return job == null || state.conclusion().isPresent()
                ? Optional.empty()
                : Optional.of(new NumberedJob(++attempts, job));
    }

    /** For an attempt that is in the log. */
    synchronized void attempted(Attempt attempt) {
        Job played = attempt.job();
        runners.put(attempt.vm(), new RunnerState.InSession(null, played, null));
        state = latest.get();
        set(attempt.vm(), new RunnerState.InSession(choose(attempt.vm(), played), played, null));
    }

    /** True if the runner needed none until now. */
    synchronized boolean needsHelp(int runner, Optional<String> why) {
        RunnerState.InSession session = session(runner);
        set(runner, new RunnerState.InSession(session.job(), session.last(), why.orElse(null)));
        return why.isPresent() && session.help() == null;
    }

    /** The runner's job is free for another. */
    synchronized void restoring(int runner) {
        set(runner, new RunnerState.Restoring());
    }

    synchronized void blocked(int runner, String obstacle) {
        set(runner, new RunnerState.Blocked(obstacle));
    }

    /** Another run has got the runner, so this one only waits its turn. */
    synchronized void unblocked(int runner) {
        if (runners.get(runner) instanceof RunnerState.Blocked) {
            set(runner, null);
        }
    }

    /** Returns why the runners were lost, once all {@code count} of them are. */
    synchronized Optional<String> lost(int runner, String why, int count) {
        set(runner, new RunnerState.Lost(why));
        List<String> reasons =
                all(RunnerState.Lost.class).map(RunnerState.Lost::why).toList();
        return reasons.size() < count
                ? Optional.empty()
                : joined(reasons.stream().distinct());
    }

    synchronized void left(int runner) {
        RunnerState before = runners.get(runner);
        if (before != null && before.engaged()) {
            set(runner, before.obstacle() == null ? null : new RunnerState.Blocked(before.obstacle()));
        }
    }

    /** Takes in a note or an ending that has been logged. */
    synchronized void logged() {
        state = latest.get();
        publish();
    }

    synchronized boolean engages(int runner) {
        return runners.containsKey(runner) && runners.get(runner).engaged();
    }

    synchronized boolean hasLost(int runner) {
        return runners.get(runner) instanceof RunnerState.Lost;
    }

    /** Whether the run has had no runner for that long. A runner that is asking for the first time gets its answer. */
    synchronized boolean withoutRunnerFor(Duration time) {
        return state.conclusion().isEmpty()
                && playing() == 0
                && (!anyEngaged() || obstacles().isPresent())
                && withoutRunner.past(time);
    }

    /** True once only: when the run has its verdict, and every runner is as it was. */
    synchronized boolean beginFinishing() {
        boolean now = !finishing && state.conclusion().isPresent() && !anyEngaged();
        finishing |= now;
        return now;
    }

    private @Nullable Job choose(int runner, @Nullable Job last) {
        // A runner that is only asking may turn out to be held, so one that has its session does not leave a job to it.
        boolean inSession = runners.get(runner) instanceof RunnerState.InSession;
        List<Job> taken = runners.values().stream()
                .filter(other -> !inSession || other instanceof RunnerState.InSession)
                .flatMap(other -> Stream.ofNullable(other.job()))
                .toList();
        long unavailable = runners.entrySet().stream()
                .filter(other -> other.getKey() != runner
                        && (!other.getValue().engaged() || other.getValue().obstacle() != null))
                .count();
        int toCome = (int) Math.max(1, state.history().vms() - taken.size() - unavailable);
        List<Job> free = state.jobs().stream()
                .filter(job -> taken.stream().noneMatch(job::sameWorkAs))
                // A job that names a runner is kept for it only while that runner is still at this run.
                .filter(job -> job.vm() == null
                        || job.vm() == runner
                        || !(runners.get(job.vm()) instanceof RunnerState.InSession))
                .toList();
        return new JobChoice(free, taken, toCome, state.attempts())
                .of(runner, last)
                .orElse(null);
    }

    private void set(int runner, @Nullable RunnerState next) {
        RunnerState before = next == null ? runners.remove(runner) : runners.put(runner, next);
        if (before instanceof RunnerState.InSession) {
            withoutRunner.restart();
        }
        publish();
    }

    private void publish() {
        snapshot = new Snapshot(state, status(), Map.copyOf(runners));
    }

    private RunStatus status() {
        if (state.conclusion().isEmpty() && playing() == 0) {
            Optional<String> obstacles = obstacles();
            if (obstacles.isPresent()) {
                return new RunStatus.Waiting(obstacles.get());
            }
            if (!anyEngaged()) {
                return new RunStatus.Queued();
            }
        }
        Optional<String> help =
                joined(all(RunnerState.InSession.class).flatMap(session -> Stream.ofNullable(session.help())));
        return new RunStatus.Running(help.orElse(null), state.estimateSeconds(Math.max(1, playing())));
    }

    private RunnerState.InSession session(int runner) {
        return (RunnerState.InSession) requireNonNull(runners.get(runner));
    }

    private boolean anyEngaged() {
        return runners.values().stream().anyMatch(RunnerState::engaged);
    }

    private int playing() {
        return (int) all(RunnerState.InSession.class).count();
    }

    private Optional<String> obstacles() {
        return joined(runners.values().stream().flatMap(runner -> Stream.ofNullable(runner.obstacle())));
    }

    private <S extends RunnerState> Stream<S> all(Class<S> type) {
        return runners.values().stream().filter(type::isInstance).map(type::cast);
    }

    private static Optional<String> joined(Stream<String> texts) {
        return texts.reduce((first, second) -> first + "; " + second);
    }
}
