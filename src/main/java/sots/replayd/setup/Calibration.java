package sots.replayd.setup;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import sots.replayd.lab.LabSettings;
import sots.replayd.recipe.Recipe;
import sots.replayd.recipe.ScreenRecognizer;
import sots.replayd.recipe.Step;
import sots.replayd.screen.LearnedScreen;
import sots.replayd.screen.Point;
import sots.replayd.screen.ScreenStore;
import sots.replayd.store.Refusal;

/** One calibration: a recognizer for each of its attempts, and the references that come of them. */
public final class Calibration {
    private static final int MOST_DOUBLINGS = 3;

    private final Recipe recipe;
    private final ScreenStore store;
    private final Duration still;
    private final LabSettings.Deadlines deadlines;
    private final boolean attended;
    private final Operator operator = new Operator();
    private final SaveRowProof rowProof;
    private CalibrationFindings findings;
    private @Nullable Confirmations confirmations;
    private int doublings;

    public Calibration(Recipe recipe, ScreenStore store, LabSettings lab, boolean attended) {
        this.attended = attended;
        this.recipe = recipe;
        this.store = store;
        still = lab.pace().still();
        deadlines = lab.deadlines();
        Map<String, Point> placedEarlier = store.read().clicks();
        Map<String, Point> clicks = new HashMap<>();
        for (Step step : recipe.clicks()) {
            Point earlier = placedEarlier.get(step.subject());
            // An operator starts from where they put the click last time. With no operator, the configured point wins.
            Point point = step.click() instanceof Step.At at && (earlier == null || !attended) ? at.point() : earlier;
            if (point != null) {
                clicks.put(step.subject(), point);
            } else if (!attended && step.click() instanceof Step.Unplaced unplaced) {
                throw new Refusal(step.where() + ": the position of " + unplaced.name()
                        + " is not known; set recipe.points." + unplaced.name()
                        + " to [x, y] in the lab's configuration, or calibrate without --unattended");
            }
        }
        findings = new CalibrationFindings(recipe, clicks);
        rowProof = new SaveRowProof(recipe);
    }

    boolean attended() {
        return attended;
    }

    public Operator operator() {
        return operator;
    }

    /** Attempts follow one another, though perhaps on several VMs' threads. */
    public synchronized ScreenRecognizer nextRecognizer() {
        operator.dismiss();
        if (attended) {
            if (confirmations == null) {
                confirmations = new Confirmations(store.draft(), findings);
            }
            return new AttendedRecognizer(recipe, store, findings, rowProof, still, operator, confirmations);
        }
        CalibrationFindings before = findings.copy();
        return new UnattendedRecognizer(
                recipe,
                store,
                findings,
                rowProof,
                still.multipliedBy(1L << doublings),
                this::leastWatch,
                foundAny -> undo(before, foundAny));
    }

    /**
     * The least time to watch a step's screen after a failure, since a splash or a loading screen can be still for
     * long.
     */
    private Duration leastWatch(Step step) {
        boolean isLong = step.within() == Step.Within.LAUNCH || step.within() == Step.Within.LOAD;
        return doublings > 0 && isLong ? step.within().of(deadlines).dividedBy(3) : Duration.ZERO;
    }

    /**
     * Forgets what a failed unattended attempt learned, as it may have taken a splash for a button. The next one
     * watches longer.
     */
    private synchronized void undo(CalibrationFindings before, boolean foundAny) {
        findings = before;
        rowProof.reopen();
        doublings = Math.min(MOST_DOUBLINGS, doublings + (foundAny ? 1 : 0));
    }

    /** Stores the references, and returns warnings. Stores nothing if a screen has none. */
    public synchronized List<String> keep() {
        Map<String, LearnedScreen> learned = findings.conclude();
        Map<String, Point> moved = new LinkedHashMap<>();
        List<String> notes = new ArrayList<>(rowProof.note().stream().toList());
        learned.forEach((screen, reference) -> {
            Point click = findings.click(screen).orElseThrow();
            if (!new Step.At(click).equals(recipe.clickOn(screen).click())) {
                moved.put(screen, click);
            }
            List<String> others = findings.alsoOn(screen, reference);
            if (!others.isEmpty()) {
                notes.add("the reference of " + screen + " also matches " + String.join(", ", others)
                        + "; harmless if that button really shows there");
            }
        });
        store.replace(learned, moved, findings.passing());
        store.draft().clear();
        return notes;
    }
}
