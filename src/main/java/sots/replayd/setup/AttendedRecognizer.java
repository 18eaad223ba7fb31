package sots.replayd.setup;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import sots.replayd.recipe.Recipe;
import sots.replayd.recipe.Step;
import sots.replayd.screen.LearnedScreen;
import sots.replayd.screen.Picture;
import sots.replayd.screen.Point;
import sots.replayd.screen.ScreenStore;
import sots.replayd.screen.Viewpoint;
import sots.replayd.waiting.Stopwatch;

/**
 * Learns each screen when the operator confirms it in the dashboard, and refuses a click that would make a bad
 * reference.
 */
final class AttendedRecognizer extends LearningRecognizer {
    private static final Duration OPERATORS_TIME = Duration.ofMinutes(30);

    private final Operator operator;
    private final Confirmations confirmations;
    private final ClickReview review;
    private final Stopwatch sinceConfirmed = new Stopwatch();
    private final Stopwatch hintCheck = new Stopwatch();
    private @Nullable Wait askedAbout;
    private boolean checking;

    AttendedRecognizer(
            Recipe recipe,
            ScreenStore store,
            CalibrationFindings findings,
            SaveRowProof rowProof,
            Duration still,
            Operator operator,
            Confirmations confirmations) {
        super(recipe, store, findings, rowProof, still);
        this.operator = operator;
        this.confirmations = confirmations;
        review = new ClickReview(recipe, findings);
    }

    @Override
    public Recognition look(Step step, Picture picture, Viewpoint viewpoint) {
        goBackIfAsked();
        // The operator clicks on the whole picture, but references are relative to the window.
        operator.windowIsAt(viewpoint.window());
        if (asking()
                && !checking
                && !refusing(step)
                && find(step.subject(), picture, viewpoint).found()) {
            stopAsking();
        }
        return super.look(step, picture, viewpoint);
    }

    private boolean refusing(Step step) {
        return askedAbout != null
                && askedAbout.step.equals(step)
                && confirmations.problem(step.subject()).isPresent();
    }

    @Override
    Recognition lookWithoutReference(Wait current, Picture picture) {
        if (checking) {
            return check(current, picture);
        }
        Optional<Point> answer = operator.takeAnswer();
        if (answer.isPresent()) {
            watchAt(current, answer.get());
            checking = true;
            sinceConfirmed.restart();
            return watching();
        }
        boolean known = findings.reference(current.screen()).isPresent();
        boolean lettering = current.watch != null && current.watch.seesLettering();
        startOverIfTheCopyIsNotListed(current, picture);
        if (askedAbout == null && (!known || current.time.past(timeToFind(current.step)))) {
            ask(current, rowProof.underWay(current.screen()) ? SaveRowProof.PROBLEM : null);
        } else if (askedAbout != null && hintCheck.lap(still)) {
            review.ledBackTo(current.screen(), picture)
                    .ifPresent(earlier -> operator.warn(
                            "The game is back on " + earlier + ", so the last click was wrong. Go Back."));
        }
        String saw = "nobody confirmed it in the dashboard";
        return lettering ? new Settling(saw) : new NotShowing(saw);
    }

    private Recognition check(Wait current, Picture picture) {
        ButtonWatch watch = requireNonNull(current.watch);
        Sighting sighting = watch.atRest(picture).orElse(null);
        if (sighting == null) {
            return !sinceConfirmed.past(still.multipliedBy(watch.seesLettering() ? 10L * GRACE : 2))
                    ? watching()
                    : ask(
                            current,
                            "Nothing around that click stays still and has detail. Put it on the button's lettering.");
        }
        LearnedScreen learned = learn(current, sighting).orElse(null);
        if (learned == null) {
            return lookedDifferent(current);
        }
        Optional<String> objection = review.objection(current.screen(), sighting, learned);
        if (objection.isPresent()) {
            return ask(current, objection.get());
        }
        if (findings.sameAsBefore(current.screen(), learned) && watchNewLettering(current, sighting)) {
            return watching();
        }
        stopAsking();
        review.accepted();
        confirmations.add(current.screen(), sighting.click(), learned);
        Recognition showing = accept(current, sighting, learned);
        if (rowProof.needed(current.screen())) {
            rowProof.reopen();
            operator.tell("Starting the game again, to try that click on a save of another turn.");
            throw startOver();
        }
        return showing;
    }

    @Override
    Recognition lookedDifferent(Wait current) {
        // Either sighting may be the wrong one, so forget both and ask again.
        if (!rowProof.underWay(current.screen())) {
            confirmations.remove(current.screen(), null);
        }
        return ask(
                current,
                rowProof.underWay(current.screen())
                        ? SaveRowProof.PROBLEM
                        : "That lettering is not what it was in the turn before. Click on lettering that does not change.");
    }

    /** How long a screen that was confirmed is looked for before the operator is asked about it again. */
    private Duration timeToFind(Step step) {
        return still.multipliedBy(step.within() == Step.Within.MENU ? GRACE : 10L * GRACE);
    }

    private Recognition ask(Wait current, @Nullable String problem) {
        String screen = current.screen();
        if (problem != null) {
            confirmations.noteProblem(screen, problem);
        }
        askedAbout = current;
        checking = false;
        operator.ask(
                screen,
                recipe.clickOn(screen).name(),
                current.watch == null ? null : current.watch.click(),
                findings.reference(screen).isPresent() && problem == null,
                confirmations.problem(screen).orElse(null));
        operator.offerBack(lastClicked().or(() -> before(current.step)).orElse(null));
        return new NotShowing(requireNonNullElse(problem, "nobody confirmed it in the dashboard"));
    }

    private Optional<String> before(Step step) {
        return Optional.of(recipe.screenBefore(step.subject()))
                .filter(screen -> recipe.screens().indexOf(step.subject()) > 0);
    }

    private void stopAsking() {
        askedAbout = null;
        checking = false;
        operator.dismiss();
    }

    private void goBackIfAsked() {
        Optional<String> screen = operator.takeBack();
        if (screen.isPresent()) {
            stopAsking();
            confirmations.remove(screen.get(), null);
            operator.tell("Starting the game again, to go back to " + screen.get() + ".");
            throw startOver();
        }
    }

    @Override
    public void glanced(Step step, Picture picture, Viewpoint viewpoint) {
        goBackIfAsked();
        super.glanced(step, picture, viewpoint);
    }

    @Override
    public void clicked(String screen) {
        super.clicked(screen);
        operator.offerBack(confirmations.hasLedOn(screen) ? null : screen);
    }

    @Override
    void ledOn(String screen) {
        confirmations.ledOn(screen);
    }

    @Override
    public void attemptFailed() {
        stopAsking();
        operator.offerBack(null);
        lastClicked()
                .filter(screen -> !confirmations.hasLedOn(screen))
                .ifPresent(
                        screen -> confirmations.remove(screen, "Nothing came of this click the last time. Check it."));
    }

    @Override
    public boolean asking() {
        return askedAbout != null;
    }

    @Override
    public Duration timeToLearn(Step step) {
        return OPERATORS_TIME;
    }
}
