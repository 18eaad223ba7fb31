package sots.replayd.vm;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import sots.replayd.lab.lease.Holder;
import sots.replayd.store.AtomicFiles;
import sots.replayd.store.Home;
import sots.replayd.store.Json;

/** When a VM's hold ends by itself. Only the daemon that took a hold can end it, so this is in its home and not in the lease. */
final class HoldEnd {
    private static final int FORMAT = 1;

    private final Path file;
    private volatile @Nullable TimedHold hold;

    /** @param holder with the time at which the hold began, so that this never applies to a later one */
    record TimedHold(int format, Holder holder, Instant until) {}

    HoldEnd(Home home, int vm) {
        file = home.root().resolve("holds").resolve(vm + ".json");
        hold = Files.exists(file) ? Json.readWhole(file, FORMAT, TimedHold.class) : null;
    }

    void set(Holder holder, Instant until) {
        TimedHold timed = new TimedHold(FORMAT, holder, until);
        Json.write(file, timed);
        hold = timed;
    }

    void clear() {
        AtomicFiles.deleteTree(file);
        hold = null;
    }

    Optional<Instant> of(Holder holder) {
        return Optional.ofNullable(hold)
                .filter(timed -> timed.holder().equals(holder))
                .map(TimedHold::until);
    }

    /** The holder whose time is up. */
    Optional<Holder> overdue() {
        return Optional.ofNullable(hold)
                .filter(timed -> !timed.until().isAfter(Instant.now()))
                .map(TimedHold::holder);
    }
}
