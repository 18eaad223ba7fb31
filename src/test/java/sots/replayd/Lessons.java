package sots.replayd;

import java.util.stream.Stream;
import sots.replayd.screen.Offset;
import sots.replayd.screen.Point;
import sots.replayd.screen.Region;

/** What an operator teaches about the simulated game's dialogs. */
public final class Lessons {
    public static final Region HEADING = new Region(360, 348, 300, 24);
    public static final Point OK = new Point(512, 430);

    private Lessons() {}

    /** The fields of a request to teach. */
    public static String[] lesson(String name, Point click, Region region) {
        return Stream.of(
                        "name=" + name,
                        "x=" + region.x(),
                        "y=" + region.y(),
                        "width=" + region.width(),
                        "height=" + region.height(),
                        click == null ? "" : "clickX=" + click.x() + "&clickY=" + click.y())
                .toArray(String[]::new);
    }

    /** Each on the live screen, once the run asks for help. */
    public static void teachAll(TestLab lab, int run, boolean battle) {
        if (battle) {
            teach(lab, run, "AUTO RESOLVE", "battle", new Point(400, 320), new Region(380, 248, 264, 24));
            teach(lab, run, "YES", "sure", new Point(450, 470), new Region(370, 408, 284, 24));
            teach(lab, run, "CLOSE", "results", new Point(640, 560), new Region(360, 228, 300, 24));
        } else {
            teach(lab, run, "A DERELICT HAS BEEN FOUND", "derelict", OK, HEADING);
        }
    }

    private static void teach(TestLab lab, int run, String shown, String name, Point click, Region region) {
        TestLab.await(
                "a call for help at " + shown,
                () -> lab.vm().shows(shown)
                        && String.valueOf(lab.report(run).reason()).contains("may need help"));
        Offset window = lab.vm().windowIsShifted() ? new Offset(3, 20) : Offset.NONE;
        lab.post("/api/runs/" + run + "/teach", lesson(name, click.plus(window), region.plus(window)));
    }
}
