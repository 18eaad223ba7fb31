package sots.replayd.setup;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import sots.replayd.recipe.Recipe;
import sots.replayd.recipe.ScreenRecognizer;
import sots.replayd.recipe.StartOver;
import sots.replayd.recipe.Step;
import sots.replayd.screen.LearnedScreen;
import sots.replayd.screen.Match;
import sots.replayd.screen.Offset;
import sots.replayd.screen.Picture;
import sots.replayd.screen.Point;
import sots.replayd.screen.Region;
import sots.replayd.screen.ScreenLearner;
import sots.replayd.screen.ScreenStore;
import sots.replayd.screen.Screens;
import sots.replayd.screen.Viewpoint;
import sots.replayd.waiting.Stopwatch;

/**
 * The recognizer of one attempt of a calibration. A screen that has been learned is found by its reference, and watched
 * again before its click. How one is found for the first time is up to the subclass.
 */
abstract class LearningRecognizer implements ScreenRecognizer {
    /** So many times {@code pace.still} may pass before a screen that was learned counts as looking different. */
    static final int GRACE = 4;

    final Recipe recipe;
    final CalibrationFindings findings;
    final SaveRowProof rowProof;
    final Duration still;
    private final ScreenStore store;

    private @Nullable Wait wait;
    private @Nullable Accepted accepted;
    private @Nullable Accepted clicked;

    /** The wait of one step. */
    static final class Wait {
        final Step step;
        final Stopwatch time = new Stopwatch();
        final PassingPictures passing = new PassingPictures();
        boolean interrupted;

        @Nullable
        ButtonWatch watch;

        Wait(Step step) {
            this.step = step;
        }

        String screen() {
            return step.subject();
        }
    }

    private record Accepted(String screen, ButtonWatch watch, List<Sighting> sightings) {}

    LearningRecognizer(
            Recipe recipe, ScreenStore store, CalibrationFindings findings, SaveRowProof rowProof, Duration still) {
        this.recipe = recipe;
        this.store = store;
        this.findings = findings;
        this.rowProof = rowProof;
        this.still = still;
    }

    /** For a screen that has no reference, or that its reference does not find. The picture is aligned to the window. */
    abstract Recognition lookWithoutReference(Wait current, Picture picture);

    /** Called when a screen has too little in common with its earlier sightings. */
    abstract Recognition lookedDifferent(Wait current);

    /** The click on that screen has led to the next step. */
    void ledOn(String screen) {}

    @Override
    public Screens stored() {
        return store.read();
    }

    @Override
    public Recognition look(Step step, Picture picture, Viewpoint viewpoint) {
        Wait current = waitOf(step);
        String screen = step.subject();
        Match match = find(screen, picture, viewpoint);
        // Only a new process can have its window elsewhere.
        boolean found = match.found()
                && (recipe.steps(Recipe.Phase.LAUNCH).contains(step)
                        || match.offset().distanceTo(viewpoint.window()) <= 1);
        if (found && step.click() == null) {
            return showing(screen, match.offset());
        }
        Picture aligned = picture.alignedTo(viewpoint.window());
        current.passing.offer(aligned);
        if (clicked != null) {
            clicked.watch().add(aligned);
        }
        if (current.watch != null) {
            current.watch.add(aligned);
        }
        Recognition recognition =
                found && !asking() ? watchKnown(current, aligned) : lookWithoutReference(current, aligned);
        if (recognition instanceof Showing) {
            return showing(screen, viewpoint.window());
        }
        return recognition instanceof Settling settling
                ? new Settling(settling.saw(), match)
                : new NotShowing(((NotShowing) recognition).saw(), match);
    }

    private Recognition watchKnown(Wait current, Picture picture) {
        Sighting sighting = requireNonNull(current.watch).atRest(picture).orElse(null);
        if (sighting == null) {
            return watching();
        }
        LearnedScreen learned = learn(current, sighting).orElse(null);
        if (learned == null) {
            return lookedDifferent(current);
        }
        return findings.sameAsBefore(current.screen(), learned) && watchNewLettering(current, sighting)
                ? watching()
                : accept(current, sighting, learned);
    }

    final Optional<LearnedScreen> learn(Wait current, Sighting sighting) {
        return findings.learnWith(current.screen(), rowProof.withOtherSave(current.screen(), sighting));
    }

    /**
     * Adds a box of lettering that the previous screen lacks to the watch, and says whether it did. It does so only at
     * a screen's first sighting, so that the next turn can check the box. It does not after a row was selected, since
     * any new lettering then depends on the save.
     */
    final boolean watchNewLettering(Wait current, Sighting sighting) {
        String screen = current.screen();
        List<Region> boxes = findings.newLettering(current.screen(), sighting.picture());
        if (boxes.isEmpty()
                || findings.hasSighted(screen)
                || recipe.clickOn(screen).watchLastClick()
                || !sighting.boxes().equals(findings.buttonBoxes(screen, sighting.click()))) {
            return false;
        }
        current.watch = requireNonNull(current.watch).with(boxes.getFirst());
        return true;
    }

    final Recognition accept(Wait current, Sighting sighting, LearnedScreen learned) {
        findings.know(current.screen(), sighting.click(), learned);
        accepted = new Accepted(
                current.screen(), requireNonNull(current.watch), rowProof.withOtherSave(current.screen(), sighting));
        return showing(current.screen(), Offset.NONE);
    }

    final void watchAt(Wait current, Point click) {
        current.watch = new ButtonWatch(click, findings.boxes(current.screen(), click), still);
    }

    /** A game may check each save as it lists it, and then the edited copy of {@link SaveRowProof} gets no row. */
    final void startOverIfTheCopyIsNotListed(Wait current, Picture picture) {
        if (rowProof.underWay(current.screen())
                && current.time.past(still.multipliedBy(GRACE))
                && current.watch != null
                && !ScreenLearner.hasLettering(picture, List.of(Region.around(current.watch.click())))
                && !findings.newLettering(current.screen(), picture).isEmpty()) {
            rowProof.giveUp("the game does not list a save whose turn was edited");
            throw startOver();
        }
    }

    final StartOver startOver() {
        wait = null;
        accepted = null;
        clicked = null;
        return new StartOver();
    }

    /** The screen whose click has not yet been seen to lead anywhere. */
    final Optional<String> lastClicked() {
        return Optional.ofNullable(clicked).map(Accepted::screen);
    }

    static Recognition watching() {
        return new Settling("it was being watched for movement");
    }

    private Showing showing(String screen, Offset window) {
        return new Showing(findings.click(screen).orElseThrow().plus(window), new Match(Match.Quality.SURE, 1, window));
    }

    private Wait waitOf(Step step) {
        if (wait == null || !wait.step.equals(step)) {
            Wait next = new Wait(step);
            findings.click(step.subject()).ifPresent(click -> watchAt(next, click));
            wait = next;
        }
        return wait;
    }

    @Override
    public Match find(String screen, Picture picture, Viewpoint viewpoint) {
        return findings.reference(screen)
                .map(learned -> learned.matcher().find(picture, viewpoint))
                .orElse(Match.NOTHING);
    }

    /** Learns the button again before a repeated click, since it may have been greyed when it was first watched. */
    @Override
    public Optional<Showing> again(String screen, Picture picture, Viewpoint viewpoint) {
        Accepted last = clicked;
        if (last == null || !find(screen, picture, viewpoint).lettered()) {
            return Optional.empty();
        }
        return last.watch().atRest(picture.alignedTo(viewpoint.window())).flatMap(sighting -> {
            List<Sighting> sightings = new ArrayList<>(last.sightings());
            sightings.set(0, sighting);
            return findings.learnWith(screen, sightings).map(learned -> {
                findings.know(screen, sighting.click(), learned);
                accepted = new Accepted(screen, last.watch(), sightings);
                return showing(screen, viewpoint.window());
            });
        });
    }

    @Override
    public Optional<Step> listsAnotherTurnUntil() {
        return rowProof.begin(findings);
    }

    @Override
    public void glanced(Step step, Picture picture, Viewpoint viewpoint) {
        waitOf(step).passing.offer(picture.alignedTo(viewpoint.window()));
    }

    @Override
    public void clicked(String screen) {
        clicked = accepted;
        rowProof.passed(screen);
    }

    @Override
    public void answeredDialog() {
        if (wait != null) {
            wait.interrupted = true;
        }
    }

    @Override
    public void stepEnded(Step step) {
        if (clicked != null) {
            findings.keep(clicked.screen(), clicked.sightings());
            ledOn(clicked.screen());
            clicked = null;
        }
        boolean isLong = step.within() == Step.Within.LOAD || step.within() == Step.Within.TURN;
        if (wait != null && isLong && !wait.interrupted) {
            findings.passed(step, wait.passing.pictures());
        }
        wait = null;
    }
}
