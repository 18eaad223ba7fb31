package sots.replayd.lab.guest;

import sots.replayd.screen.Point;

/** The commands for one start of a click helper, in the language of the lab's own helper. */
public record ClickBatch(String text) {
    /** Long enough for a game that polls the mouse ten times a second to see the release before the pointer goes. */
    private static final int LINGER_MILLIS = 150;

    public static ClickBatch click(Point point) {
        return focus().then("click " + point.x() + " " + point.y());
    }

    public static ClickBatch clickAndPark(Point point, Point park) {
        return click(point).then("sleep " + LINGER_MILLIS).thenMove(park);
    }

    public static ClickBatch park(Point park) {
        return new ClickBatch("").thenMove(park);
    }

    public static ClickBatch focusAndPark(Point park) {
        return focus().thenMove(park);
    }

    /** Whether a file holds one of the batches above. */
    public static boolean areIn(String file) {
        return !file.isEmpty()
                && file.matches(
                        "(fg\r\n)?(click \\d+ \\d+\r\n(sleep " + LINGER_MILLIS + "\r\n)?)?(move \\d+ \\d+\r\n)?");
    }

    private static ClickBatch focus() {
        return new ClickBatch("").then("fg");
    }

    private ClickBatch thenMove(Point point) {
        return then("move " + point.x() + " " + point.y());
    }

    private ClickBatch then(String line) {
        return new ClickBatch(text + line + "\r\n");
    }
}
