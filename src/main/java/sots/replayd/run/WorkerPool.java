package sots.replayd.run;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import sots.replayd.screen.Picture;
import sots.replayd.store.NotFound;
import sots.replayd.store.Refusal;

/** The workers of all VMs, for what concerns a VM and not a run. */
public final class WorkerPool {
    private final Scheduler scheduler;
    private final List<Worker> workers;

    WorkerPool(Scheduler scheduler, RunContext context) {
        this.scheduler = scheduler;
        workers = context.lab().vms().stream()
                .map(machine -> new Worker(scheduler, context, machine))
                .toList();
    }

    public List<VmStatus> status() {
        return workers.stream().map(Worker::status).toList();
    }

    /** The latest picture of a VM's screen. One that no run is looking at is looked at now, for the next call. */
    public Optional<Picture> screen(int vm) {
        return worker(vm).screen();
    }

    /** The latest picture of the VM that plays for that run: the one named, or else one that needs help, or else any. */
    public Picture screenOfRun(int run, @Nullable Integer vm) {
        return status().stream()
                .filter(status -> Integer.valueOf(run).equals(status.run()) && (vm == null || vm == status.id()))
                .min(Comparator.comparing(status -> status.help() == null))
                .flatMap(status -> screen(status.id()))
                .orElseThrow(() -> new Refusal(
                        "run " + run + " has no live screen just now; teach from the frame of its failed attempt"));
    }

    /** Keeps one VM, or all, for hand work. False if someone else has one of them. */
    public boolean hold(@Nullable Integer vm, String name) {
        return onWorkers(vm, worker -> worker.hold(name));
    }

    /** False if one of the VMs is still leased. */
    public boolean release(@Nullable Integer vm, boolean force) {
        return onWorkers(vm, worker -> worker.release(force));
    }

    List<Worker> workers() {
        return workers;
    }

    String holders() {
        return status().stream()
                .map(vm -> "VM " + vm.id() + (vm.holder() == null ? " is " + vm.state() : " is held by " + vm.holder()))
                .collect(Collectors.joining("; "));
    }

    boolean anyIdle(ActiveRun run) {
        return workers.stream()
                .anyMatch(worker -> !run.hasLost(worker.id()) && worker.status().state() == VmStatus.Condition.IDLE);
    }

    /** A VM that is down sits out, unless no other could do the work. */
    boolean mayWork(Worker worker, ActiveRun run) {
        return !worker.resting()
                || workers.stream().allMatch(other -> other.resting() || other.held() || run.hasLost(other.id()));
    }

    private boolean onWorkers(@Nullable Integer vm, Function<Worker, CompletableFuture<Boolean>> chore) {
        List<Worker> chosen = vm == null ? workers : List.of(worker(vm));
        try {
            return scheduler.read(() -> chosen.stream().map(chore).toList()).stream()
                    .map(CompletableFuture::join)
                    .reduce(true, Boolean::logicalAnd);
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    private Worker worker(int vm) {
        return workers.stream()
                .filter(worker -> worker.id() == vm)
                .findFirst()
                .orElseThrow(() -> new NotFound("the lab has no VM " + vm));
    }
}
