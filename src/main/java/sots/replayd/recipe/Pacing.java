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

    private final LabSettings.Deadlines deadlines;
    private final Map<Step, Duration> longest = new HashMap<>();
    private final Map<String, Integer> lostClicks = new HashMap<>();
    private int uselessRepeats;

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

    /** How long a screen must have been showing before it is clicked: nothing, until a click on it has been lost. */
    Duration delayOn(String screen) {
        int lost = Math.min(lostClicks.getOrDefault(screen, 0), MOST_DOUBLINGS + 1);
        return lost == 0 ? Duration.ZERO : unit().multipliedBy(1L << (lost - 1));
    }

    void lostClickOn(String screen) {
        lostClicks.merge(screen, 1, Integer::sum);
    }

    /** If waiting before the click has not helped, the click may not be lost at all, and the game only slow to show it. */
    boolean mayCallClickLostEarly(String screen) {
        return lostClicks.getOrDefault(screen, 0) < MOST_DOUBLINGS;
    }

    private Duration unit() {
        return Collections.max(List.of(LEAST_RESPONSE, deadlines.menu().dividedBy(20)));
    }
}
