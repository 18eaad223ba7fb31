package sots.replayd.run;

import java.time.Duration;
import java.util.Optional;
import sots.replayd.attempt.Attempt;
import sots.replayd.attempt.Job;
import sots.replayd.lab.LabFault;
import sots.replayd.lab.guest.Vm;
import sots.replayd.lab.lease.Lease;
import sots.replayd.lab.lease.Leases;
import sots.replayd.plan.Verdict;
import sots.replayd.recipe.Recipe;
import sots.replayd.recipe.ScreenRecognizer;
import sots.replayd.store.Refusal;
import sots.replayd.vm.AttemptPlayer;
import sots.replayd.waiting.Stopped;

/** One VM's stay with one run: take the lease, play for as long as the run has work for it, restore the guest. */
final class VmSession {
    private static final int LOOKS_BETWEEN_TRIES = 30;

    private final Scheduler scheduler;
    private final RunContext context;
    private final Worker worker;
    private final VmRunner post;
    private final ActiveRun run;
    private final Vm vm;
    private boolean reached;

    VmSession(Scheduler scheduler, RunContext context, Worker worker, VmRunner post, ActiveRun run) {
        this.scheduler = scheduler;
        this.context = context;
        this.worker = worker;
        this.post = post;
        this.run = run;
        vm = post.vm();
    }

    void work() {
        post.workFor(run.id());
        try {
            try {
                leaseAndPlay();
            } catch (LabFault e) {
                labFailed(e);
            }
        } catch (Stopped e) {
            post.stoppedFailing();
        } catch (RuntimeException e) {
            end(e);
        }
    }

    private void leaseAndPlay() {
        post.live().step("Take the lease");
        Leases.Reply answer = post.take(holderName(), this::note);
        reached = true;
        if (answer instanceof Leases.Busy busy) {
            post.stoppedFailing();
            standBy("VM " + vm.id() + " is held by " + busy.holder());
            return;
        }
        Lease lease = ((Leases.Granted) answer).lease();
        try {
            scheduler.change(run, () -> run.plays(vm.id()));
            vm.qm().screendump();
            Inspection.of(vm, scheduler, run).ifPresent(setup -> play(lease, setup));
        } finally {
            post.stoppable(false);
            scheduler.change(run, () -> run.handBack(vm.id()));
            restore(lease);
            context.screens().lastMatches().save();
        }
    }

    private void play(Lease lease, RunSetup setup) {
        Recipe recipe = context.recipe();
        RunWork work = scheduler.read(() -> run.log().work()).orElseThrow();
        post.live()
                .onHelp(() -> scheduler.change(
                        run, () -> run.needsHelp(vm.id(), post.live().help())));
        AttemptPlayer table = new AttemptPlayer(vm, lease, recipe, setup.saves(), post.live());
        for (Optional<Job> job = nextJob(); job.isPresent(); job = nextJob()) {
            post.playing(job.get().turn());
            int number = scheduler.read(run::nextAttemptNumber);
            ScreenRecognizer recognizer = work.recognizer().orElseGet(() -> context.recognizer(recipe));
            Attempt attempt = table.play(
                    number,
                    job.get(),
                    recognizer,
                    run.log().folder().path(),
                    scheduler.read(run.log()::recentAttempts));
            post.health().after(attempt);
            scheduler.attempted(run, attempt);
            if (attempt.outcome() instanceof Attempt.Failed failed && failed.cause() == Attempt.Cause.LAB) {
                // These throw while the lab is out, so that an outage costs one attempt and not all that a turn has.
                vm.gameProcesses();
                vm.qm().screendump();
            } else {
                post.stoppedFailing();
            }
        }
    }

    private Optional<Job> nextJob() {
        return scheduler.read(() ->
                scheduler.crew().mayWork(worker, run) && !worker.hasChores() ? run.claim(vm.id()) : Optional.empty());
    }

    private void restore(Lease lease) {
        // An outage of the Proxmox host goes on though the guest can be restored.
        boolean failingBefore = post.failing();
        String problem;
        while (true) {
            try {
                boolean restored = post.restore(lease, this::note);
                if (!failingBefore) {
                    post.stoppedFailing();
                }
                if (restored) {
                    post.removeOldDumps();
                    return;
                }
                problem = "someone has started the game there";
                break;
            } catch (LabFault e) {
                problem = String.valueOf(e.getMessage());
                if (e.severity() == LabFault.Severity.LASTING || scheduler.closing() || post.failingTooLong()) {
                    break;
                }
                vm.waiter().pause(betweenTries());
            }
        }
        String notice =
                "VM " + vm.id() + " could not be restored: " + problem + ". The daemon tries again until it can";
        post.trouble(notice);
        note(notice);
    }

    /** A lab that is out when a run begins is reported at once. One that goes out later is waited for. */
    private void labFailed(LabFault fault) {
        String why = fault.getMessage() + powerState();
        post.trouble(why);
        boolean outFromTheStart =
                !reached && !post.failing() && !scheduler.read(() -> run.log().underWay());
        if (fault.severity() == LabFault.Severity.LASTING || outFromTheStart || post.failingTooLong()) {
            post.stoppedFailing();
            post.health().unreachable();
            scheduler.change(
                    run, () -> run.lose(vm.id(), why, context.lab().vms().size()));
        } else {
            standBy(why);
        }
    }

    private String powerState() {
        try {
            String state = vm.qm().status();
            return state.equals("running") ? "" : " (`qm status " + vm.id() + "` says " + state + ")";
        } catch (LabFault unknown) {
            return "";
        }
    }

    private void standBy(String obstacle) {
        scheduler.change(run, () -> {
            run.blocked(vm.id(), obstacle);
            run.leave(vm.id());
        });
        vm.waiter().pause(betweenTries());
    }

    private void end(RuntimeException e) {
        scheduler.change(
                run,
                () -> run.end(
                        e instanceof Refusal && run.log().attempts().isEmpty() ? Verdict.REFUSED : Verdict.INCOMPLETE,
                        FailureText.of(e)));
    }

    private void note(String text) {
        scheduler.change(run, () -> run.log().add(new Event.Noted(text)));
    }

    private String holderName() {
        String label = run.log().request().label();
        return "run " + run.id() + (label == null ? "" : " (" + label + ")") + " of " + System.getProperty("user.name")
                + "'s replayd in " + context.home().root();
    }

    private Duration betweenTries() {
        return vm.settings().pace().look().multipliedBy(LOOKS_BETWEEN_TRIES);
    }
}
