package sots.replayd.lab.click;

import sots.replayd.lab.LabSettings;
import sots.replayd.lab.guest.ClickBatch;
import sots.replayd.lab.guest.Vm;
import sots.replayd.lab.lease.Lease;

/** The program on the guest's desktop that moves the mouse, since QEMU's mouse does not reach the game. */
public interface ClickHelper {
    /**
     * Sends the commands, at most once, and waits until they are done. With a helper that watches a file, it cannot
     * wait.
     */
    void send(ClickBatch commands);

    /** Makes sure that no click of ours is still to come. */
    void drain();

    static ClickHelper of(Vm vm, Lease lease) {
        return vm.settings().helper().kind() == LabSettings.Helper.HelperProgram.LAB
                ? new LabHelper(vm, lease)
                : new BundledHelper(vm, lease);
    }
}
