package sots.replayd.recipe;

import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import sots.replayd.lab.LabSettings;

/** What one VM's game has shown of its speed during a run: how long each step takes, and where clicks came too early. */
public final class Pacing {
    /** A game that has stopped drawing may be at work on the last click, and would get a second one afterwards. */
    static final int RESPONSES_IF_FROZEN = 3;

    private static final Duration LEAST_RESPONSE = Duration.ofSeconds(1);
    private static final int MOST_DOUBLINGS = 3;

    /** A lab loses a click now and then. One in so many or more has come too early. */
    private static final int TOO_OFTEN = 4;

    private final LabSettings.Deadlines deadlines;
    private final Map<Step, Duration> longest = new HashMap<>();
    private final Map<Approach, Clicks> clicks = new HashMap<>();
    private int uselessRepeats;

    /** A click on a screen, by the screen that was clicked before: a map may be deaf after a turn and not after a load. */
    record Approach(String screen, String after) {}

    /** @param made and {@code lost} count since the delay was last doubled */
    private record Clicks(int doublings, int made, int lost) {}

    public Pacing(LabSettings.Deadlines deadlines) {
        this.deadlines = deadlines;
    }

    /** Only for a step that needed no dialog, no second click and no help. */
    void took(Step step, Duration time) {
        longest.merge(step, time, (a, b) -> Collections.max(List.of(a, b)));
    }

    /** From when on a step has taken far longer than it usually does, or than its deadline suggests that it would. */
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

    /** How long the game has to react to a click, before a screen that stays counts as one that has not taken it. */
    Duration response() {
        return unit().multipliedBy(1L << Math.min(uselessRepeats, MOST_DOUBLINGS));
    }

    /** The same, or longer where that step has been seen to take longer. */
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
    Duration delayOn(Approach approach) {
        int doublings = Math.min(clicksOf(approach).doublings(), MOST_DOUBLINGS + 1);
        return doublings == 0 ? Duration.ZERO : unit().multipliedBy(1L << (doublings - 1));
    }

    void clicked(Approach approach) {
        Clicks old = clicksOf(approach);
        clicks.put(approach, new Clicks(old.doublings(), old.made() + 1, old.lost()));
    }

    void lostClick(Approach approach) {
        Clicks old = clicksOf(approach);
        boolean tooEarly = (old.lost() + 1) * TOO_OFTEN >= old.made();
        clicks.put(
                approach,
                tooEarly
                        ? new Clicks(old.doublings() + 1, 0, 0)
                        : new Clicks(old.doublings(), old.made(), old.lost() + 1));
    }

    /** If waiting before the click has not helped, the click may not be lost at all, and the game only slow to show it. */
    boolean mayCallClickLostEarly(Approach approach) {
        return clicksOf(approach).doublings() < MOST_DOUBLINGS;
    }

    private Clicks clicksOf(Approach approach) {
        return clicks.getOrDefault(approach, new Clicks(0, 0, 0));
    }

    private Duration unit() {
        return Collections.max(List.of(LEAST_RESPONSE, deadlines.menu().dividedBy(20)));
    }
}
