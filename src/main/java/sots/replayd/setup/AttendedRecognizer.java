package sots.replayd.setup;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import sots.replayd.recipe.Recipe;
import sots.replayd.recipe.Step;
import sots.replayd.screen.LearnedScreen;
import sots.replayd.screen.NewLettering;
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
    private final Stopwatch sinceConfirmed = new Stopwatch();
    private final Stopwatch hintCheck = new Stopwatch();
    private @Nullable Wait askedAbout;
    private boolean checking;

    /** A click that was just refused. If the operator confirms it again, it may be accepted. */
    private @Nullable Point doubted;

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
            hintIfTheLastClickLedBack(current, picture);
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
        Optional<String> doubt = doubt(current, sighting, learned);
        if (doubt.isPresent()) {
            doubted = sighting.click();
            return ask(current, doubt.get());
        }
        if (sameAsBefore(current, learned) && watchNewLettering(current, sighting)) {
            return watching();
        }
        stopAsking();
        doubted = null;
        confirmations.add(current.screen(), sighting.click(), learned);
        Recognition showing = accept(current, sighting, learned);
        if (rowProof.needed(current.screen())) {
            rowProof.reopen();
            operator.tell("Starting the game again, to try that click on a save of another turn.");
            throw startOver();
        }
        return showing;
    }

    private Optional<String> doubt(Wait current, Sighting sighting, LearnedScreen learned) {
        Step clicking = recipe.clickOn(current.screen());
        if (clicking.watchLastClick() && sameAsBefore(current, learned) && asInRecipe(clicking, sighting.click())) {
            return Optional.empty();
        }
        boolean insists = doubted != null && doubted.near(sighting.click());
        if (sameAsBefore(current, learned)
                && !(clicking.watchLastClick() && insists)
                && newLettering(current, sighting.picture()).isEmpty()) {
            return Optional.of("This is still the screen " + recipe.screenBefore(current.screen())
                    + ". Wait for the next one, or go Back if the last click missed.");
        }
        List<String> others = findings.alsoOn(current.screen(), learned).stream()
                .filter(other ->
                        clicking.within() != Step.Within.TURN || !other.equals(recipe.screenBefore(current.screen())))
                .toList();
        return others.isEmpty() || insists || asInRecipe(clicking, sighting.click())
                ? Optional.empty()
                : Optional.of("That lettering is on " + String.join(" and ", others)
                        + " too. Click on the button itself, or confirm again if this is it.");
    }

    private static boolean asInRecipe(Step clicking, Point click) {
        return clicking.click() instanceof Step.At at && at.point().near(click);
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

    private void hintIfTheLastClickLedBack(Wait current, Picture picture) {
        List<Picture> now = List.of(picture);
        boolean lastScreenIsGone = findings.pictureBefore(current.screen())
                .filter(before -> !NewLettering.of(List.of(before), now).isEmpty())
                .isPresent();
        List<String> screens = recipe.screens();
        for (int i = 0; lastScreenIsGone && i < screens.indexOf(current.screen()) - 1; i++) {
            LearnedScreen earlier = findings.reference(screens.get(i)).orElse(null);
            if (earlier != null
                    && earlier.find(picture).found()
                    && NewLettering.of(now, List.of(earlier.picture())).isEmpty()) {
                operator.warn("The game is back on " + screens.get(i) + ", so the last click was wrong. Go Back.");
                return;
            }
        }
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
