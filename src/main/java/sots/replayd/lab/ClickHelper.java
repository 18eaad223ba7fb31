package sots.replayd.lab;

import sots.replayd.screen.Point;

/** The program on the guest's desktop that moves the mouse, since QEMU's mouse does not reach the game. */
public interface ClickHelper {
    /** Sends the commands, at most once, and waits until they are done. Only a helper that watches a file cannot tell. */
    void send(Commands commands);

    /** Makes sure that no click of ours is still to come. */
    void drain();

    static ClickHelper of(Vm vm, Lease lease) {
        return vm.settings().helper().kind() == LabSettings.Helper.Program.LAB
                ? new LabHelper(vm, lease)
                : new BundledHelper(vm, lease);
    }

    /** One batch, in the lab helper's language. */
    record Commands(String text) {
        /** Long enough for a game that polls the mouse ten times a second to see the release before the pointer goes. */
        private static final int LINGER_MILLIS = 150;

        public static Commands click(Point point) {
            return focus().then("click " + point.x() + " " + point.y());
        }

        public static Commands clickAndPark(Point point, Point park) {
            return click(point).then("sleep " + LINGER_MILLIS).thenMove(park);
        }

        public static Commands park(Point park) {
            return new Commands("").thenMove(park);
        }

        public static Commands focusAndPark(Point park) {
            return focus().thenMove(park);
        }

        /** Whether a file holds one of the batches above. */
        static boolean areIn(String file) {
            return !file.isEmpty()
                    && file.matches(
                            "(fg\r\n)?(click \\d+ \\d+\r\n(sleep " + LINGER_MILLIS + "\r\n)?)?(move \\d+ \\d+\r\n)?");
        }

        private static Commands focus() {
            return new Commands("").then("fg");
        }

        private Commands thenMove(Point point) {
            return then("move " + point.x() + " " + point.y());
        }

        private Commands then(String line) {
            return new Commands(text + line + "\r\n");
        }
    }
}
