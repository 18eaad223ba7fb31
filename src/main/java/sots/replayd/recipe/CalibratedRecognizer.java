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

/** Recognizes a recipe's screens by the references that a calibration has stored. */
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
    public Recognition look(Step step, Picture picture, Viewpoint viewpoint) {
        Match match = ready(step.subject(), picture, viewpoint);
        return match.found() ? showing(step.subject(), match) : new NotShowing(match.inWords(step.subject()), match);
    }

    private Match ready(String screen, Picture picture, Viewpoint viewpoint) {
        Match match = find(screen, picture, viewpoint);
        return match.found()
                ? match
                : otherMap(screen, viewpoint)
                        .map(other -> find(other, picture, viewpoint))
                        .filter(Match::found)
                        .orElse(match);
    }

    /**
     * The other map screen to try, in a calibration that did not move the pointer away after a click. There the map
     * before the turn was learned with End Turn unlit, and the map after it with End Turn lit by the pointer. So which
     * of the two shows depends on where the pointer is now.
     */
    private Optional<String> otherMap(String screen, Viewpoint viewpoint) {
        String before = recipe.screenBeforeTurn();
        String after = recipe.screenAfterTurn();
        Point pointer = viewpoint.pointer();
        if (pointer == null
                || !List.of(before, after).contains(screen)
                || !recipe.screens().containsAll(List.of(before, after))) {
            return Optional.empty();
        }
        Point endTurn = clickOn(before);
        String fitting = pointer.near(endTurn.plus(viewpoint.window())) ? after : before;
        return Optional.of(fitting)
                .filter(other -> !other.equals(screen)
                        && stored().references(after).stream().anyMatch(reference -> reference.watches(endTurn)));
    }

    @Override
    public Match find(String screen, Picture picture, Viewpoint viewpoint) {
        return stored().find(screen, picture, viewpoint);
    }

    @Override
    public Optional<Showing> again(String screen, Picture picture, Viewpoint viewpoint) {
        return Optional.of(ready(screen, picture, viewpoint))
                .filter(Match::found)
                .map(match -> showing(screen, match));
    }

    @Override
    public boolean parksPointer() {
        return stored().references(recipe.screens().getFirst()).stream().noneMatch(Reference::unparked);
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

    public RecordedInputs inputs() {
        return RecordedInputs.of(recipe.screens(), this::clickOn, answers());
    }
}
