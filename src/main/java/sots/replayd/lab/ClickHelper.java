package sots.replayd.lab;

import sots.replayd.screen.Point;

/** The program on the guest's desktop that moves the mouse, since QEMU's mouse does not reach the game. */
public interface ClickHelper {
    /** Sends one click, at most once. It may still be on its way when this returns. */
    void click(Point point);

    /** Makes sure that no click of ours is still to come. */
    void drain();

    static ClickHelper of(Vm vm, Lease lease) {
        return vm.settings().helper().kind() == LabSettings.Helper.Kind.LAB
                ? new LabHelper(vm, lease)
                : new BundledHelper(vm, lease);
    }

    static String commands(Point point) {
        return "fg\r\nclick " + point.x() + " " + point.y() + "\r\n";
    }
}
