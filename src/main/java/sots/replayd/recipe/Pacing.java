package sots.replayd.recipe;

import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import sots.replayd.lab.LabSettings;

/** What one VM's game has shown of its speed during a run: how long each step takes, and where clicks came too early. */
public final class Pacing {
    /**
     * How many times longer to wait before repeating a click on a still picture: the game may be busy with the first.
     */
    static final int RESPONSES_IF_FROZEN = 3;

    private static final Duration LEAST_RESPONSE = Duration.ofSeconds(1);
    private static final int MOST_DOUBLINGS = 3;

    /** Any lab loses a click now and then. If one in this many is lost, we are clicking too early. */
    private static final int TOO_OFTEN = 4;

    private final LabSettings.Deadlines deadlines;
    private final Map<Step, Duration> longest = new HashMap<>();
    private final Map<ScreenVisit, Clicks> clicks = new HashMap<>();
    private int uselessRepeats;

    /**
     * A screen, and the one that was clicked before it. The map may ignore early clicks after a turn but not after a
     * load.
     */
    record ScreenVisit(String screen, String after) {}

    /** The clicks on one screen. {@code made} and {@code lost} are counted since its delay was last doubled. */
    private record Clicks(int doublings, int made, int lost) {}

    public Pacing(LabSettings.Deadlines deadlines) {
        this.deadlines = deadlines;
    }

    /** Records a step's time. Call it only for a step that needed no dialog, no second click and no help. */
    void took(Step step, Duration time) {
        longest.merge(step, time, (a, b) -> Collections.max(List.of(a, b)));
    }

    /**
     * After how long a step is overdue: far longer than it has taken so far, or, the first time, a share of its
     * deadline.
     */
    Duration overdueAfter(Step step) {
        Duration deadline = step.within().of(deadlines);
        Duration margin = deadlines.menu().dividedBy(4);
        Duration usual = longest.get(step);
        Duration after = usual != null
                ? usual.multipliedBy(2).plus(margin)
                : switch (step.within()) {
                    case MENU -> margin;
                    case TURN -> deadlines.menu();
                    case LAUNCH, LOAD -> deadline;
                };
        return Collections.min(List.of(after, deadline.dividedBy(2)));
    }

    /** How long the game has to react to a click. If the screen is still there after that, the click counts as lost. */
    Duration response() {
        return unit().multipliedBy(1L << Math.min(uselessRepeats, MOST_DOUBLINGS));
    }

    /** Like {@link #response}, but longer if that step has been seen to take longer. */
    Duration responseAt(Step step) {
        return Collections.max(List.of(
                response(),
                longest.getOrDefault(step, Duration.ZERO).multipliedBy(3).dividedBy(2)));
    }

    /** An attempt has failed after a second click, which may have been the cause. */
    void repeatedInVain() {
        uselessRepeats++;
    }

    /** How long a screen must have been showing before it is clicked: nothing, until clicks on it are lost too often. */
    Duration delayOn(ScreenVisit visit) {
        int doublings = Math.min(clicksOf(visit).doublings(), MOST_DOUBLINGS + 1);
        return doublings == 0 ? Duration.ZERO : unit().multipliedBy(1L << (doublings - 1));
    }

    void clicked(ScreenVisit visit) {
        Clicks old = clicksOf(visit);
        clicks.put(visit, new Clicks(old.doublings(), old.made() + 1, old.lost()));
    }

    void lostClick(ScreenVisit visit) {
        Clicks old = clicksOf(visit);
        boolean tooEarly = (old.lost() + 1) * TOO_OFTEN >= old.made();
        clicks.put(
                visit,
                tooEarly
                        ? new Clicks(old.doublings() + 1, 0, 0)
                        : new Clicks(old.doublings(), old.made(), old.lost() + 1));
    }

    /**
     * Whether a click may be declared lost before the deadline. Not once longer delays have failed to help: the game
     * may only be slow.
     */
    boolean mayCallClickLostEarly(ScreenVisit visit) {
        return clicksOf(visit).doublings() < MOST_DOUBLINGS;
    }

    private Clicks clicksOf(ScreenVisit visit) {
        return clicks.getOrDefault(visit, new Clicks(0, 0, 0));
    }

    private Duration unit() {
        return Collections.max(List.of(LEAST_RESPONSE, deadlines.menu().dividedBy(20)));
    }
}
