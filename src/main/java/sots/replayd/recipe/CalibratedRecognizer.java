package sots.replayd.recipe;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import sots.replayd.screen.Match;
import sots.replayd.screen.Picture;
import sots.replayd.screen.Point;
import sots.replayd.screen.Reference;
import sots.replayd.screen.ScreenStore;
import sots.replayd.screen.Screens;
import sots.replayd.screen.Viewpoint;
import sots.replayd.store.Refusal;

/** A recipe together with what this lab has learned about it. */
public record CalibratedRecognizer(Recipe recipe, ScreenStore store) implements ScreenRecognizer {
    /** Refuses a lab that has not learned every screen of the recipe. */
    public CalibratedRecognizer {
        Screens screens = store.read();
        List<String> unknown = recipe.clicks().stream()
                .filter(step -> screens.references(step.subject()).isEmpty()
                        || (step.click() instanceof Step.Unplaced
                                && !screens.clicks().containsKey(step.subject())))
                .map(Step::subject)
                .toList();
        if (!unknown.isEmpty()) {
            throw new Refusal("this lab is not calibrated"
                    + (unknown.size() < recipe.clicks().size() ? " for " + unknown : "")
                    + "; run `replayd calibrate --seed SAVE` (add --unattended to do it without a browser)");
        }
    }

    @Override
    public Screens stored() {
        return store.read();
    }

    @Override
    public Sight look(Step step, Picture picture, Viewpoint viewpoint) {
        String screen = step.subject();
        Match match = find(screen, picture, viewpoint);
        Match best = match.found() ? match : underThePointer(screen, picture, viewpoint);
        return best.found() ? showing(screen, best) : new NotShowing(match.inWords(screen));
    }

    /**
     * When playing on with a pointer that was not parked, End Turn may be lit. The screen that follows its click was
     * learned with the pointer there, and so knows that look.
     */
    private Match underThePointer(String screen, Picture picture, Viewpoint viewpoint) {
        Point click = clickOn(screen);
        if (viewpoint.pointer() == null
                || !viewpoint.pointer().near(click.plus(viewpoint.window()))
                || !recipe.endsTurn(screen)) {
            return Match.NOTHING;
        }
        return stored().references(recipe.screenAfterTurn()).stream()
                .filter(reference -> reference.watches(click))
                .map(reference -> stored().find(reference, picture, viewpoint))
                .filter(Match::found)
                .findFirst()
                .orElse(Match.NOTHING);
    }

    @Override
    public Match find(String screen, Picture picture, Viewpoint viewpoint) {
        return stored().find(screen, picture, viewpoint);
    }

    @Override
    public Optional<Showing> again(String screen, Picture picture, Viewpoint viewpoint) {
        return Optional.of(find(screen, picture, viewpoint))
                .filter(Match::found)
                .map(match -> showing(screen, match));
    }

    @Override
    public boolean parksPointer() {
        return stored().references(recipe.screens().get(0)).stream().noneMatch(Reference::unparked);
    }

    private Showing showing(String screen, Match match) {
        return new Showing(clickOn(screen).plus(match.offset()), match);
    }

    private Point clickOn(String screen) {
        Point moved = stored().clicks().get(screen);
        return moved != null
                ? moved
                : ((Step.At) requireNonNull(recipe.clickOn(screen).click())).point();
    }

    public Map<String, Point> answers() {
        Map<String, Point> answers = stored().answers();
        answers.putAll(recipe.interruptions());
        return answers;
    }

    public Inputs inputs() {
        return Inputs.of(recipe.screens(), this::clickOn, answers());
    }
}
