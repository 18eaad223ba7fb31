package sots.replayd.vm;

import java.time.Instant;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import sots.replayd.attempt.Runner;
import sots.replayd.attempt.RunnerFault;
import sots.replayd.attempt.SessionRequest;
import sots.replayd.lab.LabFault;
import sots.replayd.lab.LabSettings;
import sots.replayd.lab.guest.Vm;
import sots.replayd.lab.lease.Holder;
import sots.replayd.lab.lease.Lease;
import sots.replayd.lab.lease.Leases;
import sots.replayd.recipe.Recipe;
import sots.replayd.setup.Lab;
import sots.replayd.store.Home;

/** A Windows VM as a runner. Acquiring it takes the guest's lease. */
public final class VmRunner implements Runner {
    private static final Logger LOG = LoggerFactory.getLogger(VmRunner.class);

    private final Home home;
    private final Lab lab;
    private final Vm vm;
    private final Leases leases;
    private final HoldEnd holdEnd;
    private final LiveView live = new LiveView();

    // The worker's thread writes these, and any thread reads them.
    private volatile LeaseState lease = new LeaseState.Unsettled(null);
    /** What a restore has left for a person to look at. */
    private volatile @Nullable String notice;

    public VmRunner(Home home, Lab lab, LabSettings.VmSettings machine) {
        this.home = home;
        this.lab = lab;
        vm = new Vm(lab.settings(), machine);
        leases = new Leases(vm, home.id(), home.copy());
        holdEnd = new HoldEnd(home, vm.id());
    }

    @Override
    public int id() {
        return vm.id();
    }

    @Override
    public String name() {
        return "VM " + vm.id();
    }

    @Override
    public Acquisition acquire(SessionRequest request) {
        Recipe recipe = lab.recipe();
        String name = request.holder() + " of " + System.getProperty("user.name") + "'s replayd in " + home.root();
        live.step("Take the lease");
        unsettle();
        endOverdueHold(request.notes());
        Leases.Reply reply = leases.take(name, noticing(request.notes()));
        if (reply instanceof Leases.Busy busy) {
            lease = new LeaseState.Held(busy.holder());
            return new HeldByAnother(busy.holder().toString());
        }
        lease = new LeaseState.Leased(new Holder(name, Instant.now()));
        return new Acquired(new VmSession(this, lab, recipe, ((Leases.Granted) reply).lease(), request));
    }

    /** False if the guest cannot be restored yet, because someone else's game is running. */
    boolean restore(Lease granted, Consumer<String> notes) {
        unsettle();
        live.turn(null);
        live.step("Restore the guest");
        boolean restored = granted.release(noticing(notes));
        lease = restored ? new LeaseState.Free() : new LeaseState.Unsettled(null);
        if (restored) {
            removeOldDumps();
        }
        return restored;
    }

    @Override
    public boolean needsRecovery() {
        return lease instanceof LeaseState.Unsettled || lease instanceof LeaseState.Held;
    }

    @Override
    public void recover(Consumer<String> notes) {
        try {
            if (leases.heldByOurRun()) {
                removeOldDumps();
            }
            endOverdueHold(notes);
            lease = LeaseState.of(leases.recover(noticing(notes)));
        } catch (LabFault e) {
            lease = e.isLasting() ? new LeaseState.Refusing(lease.holder()) : new LeaseState.Unsettled(lease.holder());
            throw e;
        }
    }

    /** Whether the VM is now held in that name. Holding it again replaces the hold's end. */
    boolean hold(String name, @Nullable Instant until) {
        unsettle();
        endOverdueHold(_ -> {});
        Holder holder = leases.hold(name, noticing(_ -> {}));
        lease = new LeaseState.Held(holder);
        if (!holder.isNamed(name) || !leases.heldByThisDaemon()) {
            return false;
        }
        if (until == null) {
            holdEnd.clear();
        } else {
            holdEnd.set(holder, until);
        }
        return true;
    }

    /** Ends the hold in that name, or with {@code force} anyone's lease. Whether the VM is now free. */
    boolean endHold(@Nullable String name, boolean force) {
        // A lease that we have revoked is ours to restore, even if that cannot be done now.
        unsettle();
        Consumer<String> notes = noticing(_ -> {});
        lease = LeaseState.of(force ? leases.revoke(notes) : leases.endHold(holder -> holder.isNamed(name), notes));
        return lease instanceof LeaseState.Free;
    }

    /** When the present hold ends by itself. */
    Optional<Instant> heldUntil() {
        return Optional.ofNullable(lease.holder()).flatMap(holdEnd::of);
    }

    private void endOverdueHold(Consumer<String> notes) {
        holdEnd.overdue().ifPresent(holder -> {
            leases.endHold(holder::equals, noticing(notes));
            holdEnd.clear();
        });
    }

    @Override
    public Optional<String> holder() {
        return Optional.ofNullable(lease.holder()).map(Holder::name);
    }

    @Override
    public String explain(RunnerFault fault) {
        try {
            String power = vm.qm().status();
            return fault.getMessage()
                    + (power.equals("running") ? "" : " (`qm status " + vm.id() + "` says " + power + ")");
        } catch (LabFault unknown) {
            return String.valueOf(fault.getMessage());
        }
    }

    @Override
    public void stop() {
        vm.stop();
    }

    @Override
    public void carryOn() {
        vm.waiter().carryOn();
    }

    @Override
    public void rest() {
        vm.qm().close();
    }

    @Override
    public void close() {
        vm.close();
    }

    Vm vm() {
        return vm;
    }

    LiveView live() {
        return live;
    }

    LeaseState lease() {
        return lease;
    }

    Optional<String> notice() {
        return Optional.ofNullable(notice);
    }

    private void unsettle() {
        lease = new LeaseState.Unsettled(lease.holder());
    }

    private void removeOldDumps() {
        try {
            vm.qm().removeOldDumps();
        } catch (LabFault e) {
            notice("screendumps may be left on the Proxmox host: " + e.getMessage());
        }
    }

    /** What one restore has to say is shown together. */
    private Consumer<String> noticing(Consumer<String> notes) {
        StringJoiner all = new StringJoiner(". ");
        return notes.andThen(note -> notice(all.add(note).toString()));
    }

    private void notice(String text) {
        if (!text.equals(notice)) {
            LOG.warn("{}: {}", name(), text);
        }
        notice = text;
    }
}
