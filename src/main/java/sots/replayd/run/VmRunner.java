package sots.replayd.run;

import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import sots.replayd.lab.LabFault;
import sots.replayd.lab.LabSettings;
import sots.replayd.lab.guest.Vm;
import sots.replayd.lab.lease.Holder;
import sots.replayd.lab.lease.Lease;
import sots.replayd.lab.lease.Leases;
import sots.replayd.vm.LiveView;
import sots.replayd.waiting.Stopwatch;

/** What the daemon knows of one VM, from one shift to the next. Its worker writes; any thread may read or stop it. */
final class VmRunner {
    private static final Logger LOG = LoggerFactory.getLogger(VmRunner.class);

    private final Vm vm;
    private final Leases leases;
    private final RunnerHealth health;
    private final LiveView live = new LiveView();
    private volatile @Nullable Holder holder;
    private volatile @Nullable Integer turn;
    /** What a restore has left for a person to look at. */
    private volatile @Nullable String notice;
    /** What is wrong with the VM, until it works again. */
    private volatile @Nullable String trouble;

    private volatile boolean leased;
    /** True at first, since the last daemon may have been killed. */
    private boolean owesRestore = true;

    private boolean stoppable;
    private @Nullable Stopwatch failing;
    private int lastRun;

    VmRunner(RunContext context, LabSettings.Machine machine) {
        vm = new Vm(context.lab(), machine);
        leases = new Leases(vm, context.home().id(), context.home().copy());
        health = new RunnerHealth(machine.id(), context.lab().deadlines().outage());
    }

    /** A restore is never stopped: it is what a stop waits for. */
    synchronized void stoppable(boolean value) {
        stoppable = value;
        vm.waiter().carryOn();
    }

    synchronized void stop() {
        if (stoppable) {
            vm.stop();
        }
    }

    /** Each run waits out its own outage. */
    void workFor(int run) {
        if (run != lastRun) {
            stoppedFailing();
        }
        lastRun = run;
    }

    Leases.Reply take(String name, Consumer<String> notes) {
        owesRestore = true;
        Leases.Reply answer = leases.take(name, telling(notes));
        trouble = null;
        leased = answer instanceof Leases.Granted;
        holder = answer instanceof Leases.Busy busy ? busy.holder() : new Holder(name, Instant.now());
        return answer;
    }

    /** False if the guest cannot be restored yet, because someone else's game is running. */
    boolean restore(Lease lease, Consumer<String> notes) {
        leased = false;
        turn = null;
        live.step("Restore the guest");
        owesRestore = !lease.release(telling(notes));
        holder = null;
        return !owesRestore;
    }

    void recover(Consumer<String> notes) {
        try {
            if (leases.heldByOurRun()) {
                removeOldDumps();
            }
            holder = leases.recover(telling(notes)).orElse(null);
            owesRestore = holder != null;
            trouble = null;
            stoppedFailing();
            if (health.down()) {
                health.worked();
            }
        } catch (LabFault e) {
            // Logging in again and again with a key that is refused would get us locked out.
            owesRestore = e.severity() != LabFault.Severity.LASTING;
            health.unreachable();
            throw e;
        }
    }

    void removeOldDumps() {
        try {
            vm.qm().removeOldDumps();
        } catch (LabFault e) {
            notice("screendumps may be left on the Proxmox host: " + e.getMessage());
        }
    }

    /** Whether the VM is now held in that name. */
    boolean hold(String name) {
        owesRestore = true;
        Holder now = leases.hold(name, telling(note -> {}));
        holder = now;
        return now.name().equals(name);
    }

    /** Whether the VM is now free of any lease. */
    boolean release(boolean force) {
        // A lease that we have revoked is ours to restore, even if that cannot be done now.
        owesRestore = true;
        holder = leases.release(force, telling(note -> {})).orElse(null);
        trouble = null;
        return holder == null;
    }

    boolean leased() {
        return leased;
    }

    /** What one restore has to say is shown together. */
    private Consumer<String> telling(Consumer<String> notes) {
        StringJoiner all = new StringJoiner(". ");
        return notes.andThen(note -> notice(all.add(note).toString()));
    }

    private void notice(String text) {
        warnIfNew(text, notice);
        notice = text;
    }

    void trouble(String text) {
        warnIfNew(text, trouble);
        trouble = text;
    }

    private void warnIfNew(String text, @Nullable String last) {
        if (!text.equals(last)) {
            LOG.warn("VM {}: {}", vm.id(), text);
        }
    }

    /** Notes a fault of the lab, and tells whether faults have now gone on for longer than an outage may. */
    boolean failingTooLong() {
        if (failing == null) {
            failing = new Stopwatch();
        }
        return failing.past(vm.settings().deadlines().outage());
    }

    boolean failing() {
        return failing != null;
    }

    void stoppedFailing() {
        failing = null;
    }

    void playing(int value) {
        turn = value;
    }

    VmStatus status(Optional<Report> run) {
        Holder who = holder;
        boolean busy = run.isPresent() && (leased || who == null || run.get().state() == Report.State.RUNNING);
        VmStatus.Condition state = health.down()
                ? VmStatus.Condition.DOWN
                : busy ? VmStatus.Condition.BUSY : who != null ? VmStatus.Condition.HELD : VmStatus.Condition.IDLE;
        return new VmStatus(
                vm.id(),
                state,
                who == null ? null : who.name(),
                who == null ? null : who.since(),
                busy ? run.get().id() : null,
                busy ? turn : null,
                busy ? live.step() : null,
                busy ? run.get().estimateSeconds() : null,
                busy ? live.help().orElse(null) : null,
                Stream.of(trouble, notice)
                        .filter(Objects::nonNull)
                        .reduce((first, second) -> first + ". " + second)
                        .orElse(null));
    }

    Vm vm() {
        return vm;
    }

    RunnerHealth health() {
        return health;
    }

    LiveView live() {
        return live;
    }

    Optional<Holder> holder() {
        return Optional.ofNullable(holder);
    }

    boolean owesRestore() {
        return owesRestore;
    }
}
