package sots.replayd.recipe;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import sots.replayd.screen.Picture;
import sots.replayd.screen.Point;
import sots.replayd.screen.Screens;
import sots.replayd.store.Refusal;
import sots.replayd.waiting.Look;

/** A recipe together with what this lab has learned about it. */
public record CalibratedEyes(Recipe recipe, Screens screens) implements Eyes {
    /** Refuses a lab that has not learned every screen of the recipe. */
    public CalibratedEyes {
        List<String> unknown = recipe.clicks().stream()
                .filter(step -> !screens.knows(step.subject())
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
    public Look<Picture> look(Step step, Picture picture, @Nullable Point pointer) {
        return screens.shows(step.subject(), picture, pointer)
                ? Look.met(picture)
                : Look.notYet(screens.closest(picture, pointer));
    }

    @Override
    public Point clickOn(String screen) {
        Point moved = screens.clicks().get(screen);
        return moved != null
                ? moved
                : ((Step.At) requireNonNull(recipe.clickOn(screen).click())).point();
    }

    @Override
    public List<String> recognise(Picture picture, @Nullable Point pointer) {
        return screens.shownIn(picture, pointer);
    }

    @Override
    public Map<String, Point> answers() {
        Map<String, Point> answers = new TreeMap<>(screens.answers());
        answers.putAll(recipe.interruptions());
        return answers;
    }

    /** Every input that a turn is played with, a line each. A chain keeps this. */
    public List<String> describe() {
        return Stream.concat(
                        recipe.clicks().stream()
                                .map(step -> "click " + clickOn(step.subject()) + " on " + step.subject()),
                        answers().entrySet().stream()
                                .map(answer -> "answer " + answer.getKey() + " with " + answer.getValue()))
                .toList();
    }
}
