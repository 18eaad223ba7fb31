package sots.replayd.setup;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.Function;
import sots.replayd.recipe.Recipe;
import sots.replayd.recipe.Step;
import sots.replayd.screen.LearnedScreen;
import sots.replayd.screen.Picture;
import sots.replayd.screen.Point;
import sots.replayd.screen.ScreenStore;
import sots.replayd.store.Refusal;

/**
 * Learns screens with no operator. A screen counts as showing when the lettering around its click is steady, and it
 * differs from the screen before.
 */
final class UnattendedRecognizer extends LearningRecognizer {
    private final Function<Step, Duration> leastWatch;
    private final Consumer<Boolean> onFailure;
    private boolean hasFoundAny;

    /**
     * @param leastWatch for how long a step's lettering must have been there
     * @param onFailure is told whether the attempt had found any screen
     */
    UnattendedRecognizer(
            Recipe recipe,
            ScreenStore store,
            CalibrationFindings findings,
            SaveRowProof rowProof,
            Duration still,
            Function<Step, Duration> leastWatch,
            Consumer<Boolean> onFailure) {
        super(recipe, store, findings, rowProof, still);
        this.leastWatch = leastWatch;
        this.onFailure = onFailure;
    }

    @Override
    Recognition lookWithoutReference(Wait current, Picture picture) {
        startOverIfTheCopyIsNotListed(current, picture);
        ButtonWatch watch = requireNonNull(current.watch);
        if (!watch.seesLettering()) {
            return new NotShowing("no lettering stayed at " + watch.click()
                    + "; if the button is elsewhere, calibrate without --unattended");
        }
        Sighting sighting = watch.atRest(picture).orElse(null);
        // A screen that was learned may only be greyed for now.
        if (sighting == null
                || !watch.hasSeenItFor(leastWatch.apply(current.step))
                || (findings.reference(current.screen()).isPresent() && !watch.hasSeenItForLong())) {
            return watching();
        }
        LearnedScreen learned = learn(current, sighting).orElse(null);
        if (learned == null) {
            return lookedDifferent(current);
        }
        if (findings.sameAsBefore(current.screen(), learned)) {
            if (watchNewLettering(current, sighting)) {
                return watching();
            }
            // A selected row may look much as it did before.
            boolean mayBeAlike =
                    recipe.clickOn(current.screen()).watchLastClick() || findings.hasSighted(current.screen());
            if (!mayBeAlike || !watch.hasSeenItForLong()) {
                return new NotShowing("nothing changed after the click");
            }
        }
        hasFoundAny = true;
        return accept(current, sighting, learned);
    }

    @Override
    Recognition lookedDifferent(Wait current) {
        Point click = requireNonNull(current.watch).click();
        if (rowProof.underWay(current.screen())) {
            throw new Refusal("the lettering at " + click + " on " + current.screen()
                    + " is not the same for a save of another turn, so nothing was kept;"
                    + " put recipe.points.save-row on the save's name");
        }
        return new NotShowing("the lettering at " + click + " is not what it was in the turn before");
    }

    @Override
    public Duration timeToLearn(Step step) {
        return still.multipliedBy(2L * GRACE).plus(leastWatch.apply(step));
    }

    @Override
    public void attemptFailed() {
        onFailure.accept(hasFoundAny);
    }
}
