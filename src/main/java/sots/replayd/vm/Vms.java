package sots.replayd.vm;

import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import sots.replayd.api.VmStatus;
import sots.replayd.lab.LabFault;
import sots.replayd.lab.lease.Holder;
import sots.replayd.run.RunStatus;
import sots.replayd.scheduler.WorkerPool;
import sots.replayd.screen.Picture;
import sots.replayd.store.NotFound;
import sots.replayd.store.Refusal;

/** What users do with the lab's VMs outside any run: look at them, and hold them for hand work. */
public final class Vms {
    private final List<VmRunner> runners;
    private final WorkerPool workers;

    /** The VMs that have been asked for a picture, and have not yet given it. */
    private final Set<Integer> awaitingPicture = ConcurrentHashMap.newKeySet();

    public Vms(List<VmRunner> runners, WorkerPool workers) {
        this.runners = runners;
        this.workers = workers;
    }

    public List<VmStatus> status() {
        return runners.stream().map(this::status).toList();
    }

    /** The latest picture of a VM's screen. If no run is playing on the VM, a new one is taken for the next call. */
    public Optional<Picture> screen(int vm) {
        VmRunner runner = runner(vm);
        if (workers.status(runner).run().map(WorkerPool.AssignedRun::blocked).orElse(true) && awaitingPicture.add(vm)) {
            workers.inBackground(runner, () -> takePicture(runner));
        }
        return runner.live().picture();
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

    /**
     * Keeps one VM, or all, for hand work. False if someone else has one of them.
     *
     * @param time null to keep them until they are released
     */
    public boolean hold(@Nullable Integer vm, String name, @Nullable Duration time) {
        return onEach(
                vm,
                runner -> workers.atOnce(runner, () -> {
                    boolean held = runner.hold(
                            name, time == null ? null : Instant.now().plus(time));
                    runner.heldUntil().ifPresent(end -> lookAgainAt(end, runner));
                    return held;
                }));
    }

    /** Ends the holds in that name. False if one of the VMs is still leased. */
    public boolean release(@Nullable Integer vm, @Nullable String name, boolean force) {
        return onEach(
                vm,
                runner -> runner.lease() instanceof LeaseState.Leased
                        ? CompletableFuture.completedFuture(false)
                        : workers.next(runner, () -> runner.endHold(name, force)));
    }

    /** An idle worker would find that the hold is over only at its next recovery. */
    private void lookAgainAt(Instant end, VmRunner runner) {
        CompletableFuture.delayedExecutor(Duration.between(Instant.now(), end).toMillis() + 1, TimeUnit.MILLISECONDS)
                .execute(() -> {
                    if (runner.heldUntil().equals(Optional.of(end))) {
                        workers.recoverSoon(runner);
                    }
                });
    }

    private VmStatus status(VmRunner runner) {
        WorkerPool.WorkerStatus worker = workers.status(runner);
        LeaseState lease = runner.lease();
        Optional<Holder> holder = Optional.ofNullable(lease.holder());
        // A run that only waits for a held VM does not make it busy.
        Optional<WorkerPool.AssignedRun> run = worker.run()
                .filter(assigned -> lease instanceof LeaseState.Leased || holder.isEmpty() || assigned.acquired());
        Optional<LiveView> live = run.map(_ -> runner.live());
        VmStatus.Condition condition = worker.down()
                ? VmStatus.Condition.DOWN
                : run.isPresent()
                        ? VmStatus.Condition.BUSY
                        : holder.isPresent() ? VmStatus.Condition.HELD : VmStatus.Condition.IDLE;
        return new VmStatus(
                runner.id(),
                condition,
                holder.map(Holder::name).orElse(null),
                holder.map(Holder::since).orElse(null),
                runner.heldUntil().orElse(null),
                run.map(WorkerPool.AssignedRun::id).orElse(null),
                live.map(view -> view.turn()).orElse(null),
                live.map(view -> view.step()).orElse(null),
                run.isPresent() && run.get().status() instanceof RunStatus.Running running
                        ? running.estimateSeconds()
                        : null,
                live.flatMap(view -> view.help()).orElse(null),
                Stream.concat(worker.trouble().stream(), runner.notice().stream())
                        .reduce((first, second) -> first + ". " + second)
                        .orElse(null));
    }

    private void takePicture(VmRunner runner) {
        try {
            runner.live().picture(runner.vm().qm().screendump());
        } catch (LabFault e) {
            runner.live().picture(null);
        } finally {
            awaitingPicture.remove(runner.id());
        }
    }

    private boolean onEach(@Nullable Integer vm, Function<VmRunner, CompletableFuture<Boolean>> chore) {
        List<CompletableFuture<Boolean>> asked =
                (vm == null ? runners : List.of(runner(vm))).stream().map(chore).toList();
        try {
            return asked.stream().map(CompletableFuture::join).reduce(true, Boolean::logicalAnd);
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    private VmRunner runner(int vm) {
        return runners.stream()
                .filter(runner -> runner.id() == vm)
                .findFirst()
                .orElseThrow(() -> new NotFound("the lab has no VM " + vm));
    }
}
