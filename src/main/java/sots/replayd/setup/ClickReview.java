package sots.replayd.setup;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import sots.replayd.recipe.Recipe;
import sots.replayd.recipe.Step;
import sots.replayd.screen.LearnedScreen;
import sots.replayd.screen.NewLettering;
import sots.replayd.screen.Picture;
import sots.replayd.screen.Point;

/** Finds what is wrong with an operator's click: it would make a bad reference, or it led to an earlier screen. */
final class ClickReview {
    private final Recipe recipe;
    private final CalibrationFindings findings;

    /** A click that was just refused. If the operator confirms it again, it may be accepted. */
    private @Nullable Point doubted;

    ClickReview(Recipe recipe, CalibrationFindings findings) {
        this.recipe = recipe;
        this.findings = findings;
    }

    /** Why the click is refused, in words for the operator. Empty if it is good. */
    Optional<String> objection(String screen, Sighting sighting, LearnedScreen learned) {
        Optional<String> doubt = doubt(screen, sighting, learned);
        if (doubt.isPresent()) {
            doubted = sighting.click();
        }
        return doubt;
    }

    void accepted() {
        doubted = null;
    }

    /** The earlier screen that the picture shows in place of the awaited one, if it shows one. */
    Optional<String> ledBackTo(String awaited, Picture picture) {
        List<Picture> now = List.of(picture);
        boolean lastScreenIsGone = findings.pictureBefore(awaited)
                .filter(before -> !NewLettering.of(List.of(before), now).isEmpty())
                .isPresent();
        List<String> screens = recipe.screens();
        for (int i = 0; lastScreenIsGone && i < screens.indexOf(awaited) - 1; i++) {
            LearnedScreen earlier = findings.reference(screens.get(i)).orElse(null);
            if (earlier != null
                    && earlier.find(picture).found()
                    && NewLettering.of(now, List.of(earlier.picture())).isEmpty()) {
                return Optional.of(screens.get(i));
            }
        }
        return Optional.empty();
    }

    private Optional<String> doubt(String screen, Sighting sighting, LearnedScreen learned) {
        Step clicking = recipe.clickOn(screen);
        if (clicking.watchLastClick()
                && findings.sameAsBefore(screen, learned)
                && asInRecipe(clicking, sighting.click())) {
            return Optional.empty();
        }
        boolean insists = doubted != null && doubted.near(sighting.click());
        if (findings.sameAsBefore(screen, learned)
                && !(clicking.watchLastClick() && insists)
                && findings.newLettering(screen, sighting.picture()).isEmpty()) {
            return Optional.of("This is still the screen " + recipe.screenBefore(screen)
                    + ". Wait for the next one, or go Back if the last click missed.");
        }
        List<String> others = findings.alsoOn(screen, learned).stream()
                .filter(other -> clicking.within() != Step.Within.TURN || !other.equals(recipe.screenBefore(screen)))
                .toList();
        return others.isEmpty() || insists || asInRecipe(clicking, sighting.click())
                ? Optional.empty()
                : Optional.of("That lettering is on " + String.join(" and ", others)
                        + " too. Click on the button itself, or confirm again if this is it.");
    }

    private static boolean asInRecipe(Step clicking, Point click) {
        return clicking.click() instanceof Step.At at && at.point().near(click);
    }
}
