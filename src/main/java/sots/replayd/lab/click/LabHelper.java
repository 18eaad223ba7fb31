package sots.replayd.lab.click;

import static java.nio.charset.StandardCharsets.US_ASCII;

import sots.replayd.lab.GuestPath;
import sots.replayd.lab.guest.ClickBatch;
import sots.replayd.lab.guest.Vm;
import sots.replayd.lab.lease.Lease;
import sots.replayd.waiting.Look;
import sots.replayd.waiting.TimedOut;

/** The lab's own helper, which reads {@code cmd.txt}: once for each start of its task, or whenever it changes. */
final class LabHelper implements ClickHelper {
    private final Vm vm;
    private final Lease lease;
    private final GuestPath file;
    private final String task;
    private boolean prepared;
    private boolean watchesTheFile;

    LabHelper(Vm vm, Lease lease) {
        this.vm = vm;
        this.lease = lease;
        file = vm.settings().helper().file();
        task = vm.settings().helper().task();
    }

    @Override
    public void send(ClickBatch commands) {
        if (!prepared) {
            if (!vm.tools().taskRunning(task)) {
                lease.willStart(task);
            }
            awaitEnd();
            prepared = true;
        }
        lease.install(file, commands.text().getBytes(US_ASCII));
        // A helper that watches the file ignores this start, unless it has died.
        vm.tools().runTask(task);
        // Until it has ended, the click may be still to come, and its console may hide the game.
        awaitEnd();
    }

    @Override
    public void drain() {
        if (prepared) {
            lease.withdraw(file);
            awaitEnd();
        }
    }

    /**
     * Waits for the task to end, since Windows ignores the start of a running task. A helper that does not end is taken
     * to watch the file.
     */
    private void awaitEnd() {
        if (watchesTheFile) {
            return;
        }
        try {
            vm.waiter()
                    .until(
                            "the click helper to end",
                            vm.settings().deadlines().menu(),
                            vm.settings().pace().look().dividedBy(2),
                            () -> Look.when(!vm.tools().taskRunning(task), "it still ran"));
        } catch (TimedOut staysRunning) {
            watchesTheFile = true;
        }
    }
}
