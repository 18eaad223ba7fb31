package sots.replayd.vm;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import sots.replayd.lab.lease.Holder;

/** What the daemon last saw of a VM's lease. */
sealed interface LeaseState {
    default @Nullable Holder holder() {
        return null;
    }

    /** Nobody has the VM, and nothing of ours is left on it. */
    record Free() implements LeaseState {}

    /** A run of ours is playing. */
    record Leased(Holder holder) implements LeaseState {}

    /** It is held for hand work, or by someone else. A lease of ours may be waiting for their game to end. */
    record Held(Holder holder) implements LeaseState {}

    /** Files of ours may be on the guest: the daemon has just started, or a call was cut short. */
    record Unsettled(@Nullable Holder holder) implements LeaseState {}

    /** The guest refuses us for good. Logging in again and again would get the account locked. */
    record Refusing(@Nullable Holder holder) implements LeaseState {}

    static LeaseState of(Optional<Holder> holder) {
        return holder.<LeaseState>map(Held::new).orElseGet(Free::new);
    }
}
