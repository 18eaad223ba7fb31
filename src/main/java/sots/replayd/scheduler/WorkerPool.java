package sots.replayd.scheduler;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import sots.replayd.attempt.Runner;
import sots.replayd.run.RunStatus;

/** The workers of all runners. A runner is used only by its worker's thread, so others hand it chores through here. */
public final class WorkerPool {
    private final List<Worker> workers;

    /**
     * @param trouble what is wrong with the runner
     * @param run the run that it is at
     */
    public record WorkerStatus(boolean down, Optional<String> trouble, Optional<AssignedRun> run) {}

    /**
     * @param acquired whether the run has the runner, and is not only asking for it
     * @param blocked whether the runner was held or out when the run last asked
     */
    public record AssignedRun(int id, RunStatus status, boolean acquired, boolean blocked) {
        static AssignedRun of(ActiveRun run, int runner) {
            Assignments.Snapshot now = run.assignments().snapshot();
            RunnerState state = now.runners().get(runner);
            return new AssignedRun(
                    run.id(),
                    now.status(),
                    state instanceof RunnerState.InSession || state instanceof RunnerState.Restoring,
                    state != null && state.obstacle() != null);
        }
    }

    WorkerPool(Scheduler scheduler, List<? extends Runner> runners, Patience patience) {
        workers = runners.stream()
                .map(runner -> new Worker(scheduler, runner, patience))
                .toList();
    }

    /** Waits for no lock. */
    public WorkerStatus status(Runner runner) {
        Worker worker = of(runner);
        return new WorkerStatus(
                worker.health().down(),
                worker.health().trouble(),
                worker.run().map(run -> AssignedRun.of(run, runner.id())));
    }

    /** Does a chore on the runner's thread, once its current attempt has ended. */
    public <T> CompletableFuture<T> next(Runner runner, Supplier<T> chore) {
        Worker worker = of(runner);
        return CompletableFuture.supplyAsync(
                () -> {
                    T result = chore.get();
                    worker.health().answered();
                    return result;
                },
                worker::addChore);
    }

    /** The same, but the current attempt is stopped. Its run plays that job again later. */
    public <T> CompletableFuture<T> atOnce(Runner runner, Supplier<T> chore) {
        CompletableFuture<T> done = next(runner, chore);
        of(runner).stopSwitch().stopIf(ActiveRun.class::isInstance);
        return done;
    }

    /** Does a chore that nobody waits for, and that the daemon's end may stop. */
    public void inBackground(Runner runner, Runnable chore) {
        Worker worker = of(runner);
        worker.addChore(() -> worker.stoppably(chore));
    }

    public void recoverSoon(Runner runner) {
        Worker worker = of(runner);
        worker.addChore(() -> worker.recover(_ -> {}));
    }

    void start() {
        workers.forEach(worker -> worker.thread().start());
    }

    int size() {
        return workers.size();
    }

    void stopWorkOn(ActiveRun run) {
        workers.forEach(worker -> worker.stopSwitch().stopIf(run::equals));
    }

    void stopAndJoin() {
        workers.forEach(worker -> worker.stopSwitch().stopIf(work -> true));
        try {
            for (Worker worker : workers) {
                worker.thread().join();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    String holders() {
        return workers.stream()
                .map(worker -> worker.runner().name()
                        + worker.runner()
                                .holder()
                                .map(holder -> " is held by " + holder)
                                .orElse(worker.health().down() ? " is down" : " is busy"))
                .collect(Collectors.joining("; "));
    }

    boolean anyIdle(ActiveRun run) {
        return workers.stream()
                .anyMatch(worker -> worker.isIdle() && !run.assignments().hasLost(worker.id()));
    }

    /** A runner that is down sits out, unless no other could do the work. */
    boolean mayWork(Worker worker, ActiveRun run) {
        return !worker.health().resting()
                || workers.stream()
                        .allMatch(other -> other.health().resting()
                                || other.isHeld()
                                || run.assignments().hasLost(other.id()));
    }

    private Worker of(Runner runner) {
        return workers.stream()
                .filter(worker -> worker.id() == runner.id())
                .findFirst()
                .orElseThrow();
    }
}
