package sots.replayd.setup;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import sots.replayd.recipe.Recipe;
import sots.replayd.recipe.Step;
import sots.replayd.screen.Patch;
import sots.replayd.screen.Picture;
import sots.replayd.screen.Point;
import sots.replayd.screen.Region;
import sots.replayd.screen.ScreenStore;
import sots.replayd.store.Home;
import sots.replayd.store.Refusal;

/** Learns a screen from the frame of an attempt that failed. */
public final class Teaching {
    private Teaching() {}

    /** @param answer the click that answers a dialog; null to add another look of a screen that the recipe has */
    public static void teach(
            ScreenStore store, Recipe recipe, String name, Picture frame, Region region, @Nullable Point answer) {
        String screen = Home.checkedName("screen", name).toLowerCase(Locale.ROOT);
        List<String> steps = recipe.clicks().stream().map(Step::subject).toList();
        Patch patch = new Patch(frame, List.of(region));
        if (!patch.hasDetail()) {
            throw new Refusal("that region is one flat colour; mark some lettering that only this screen has");
        }
        if (steps.contains(screen)) {
            if (answer != null) {
                throw new Refusal(
                        screen + " is a step of the recipe and has its click there; give the dialog another name");
            }
        } else if (answer == null && !recipe.interruptions().containsKey(screen)) {
            throw new Refusal("a dialog needs the click that answers it");
        } else {
            // It would be answered on an ordinary screen, in every turn.
            Point anywhere = new Point(0, 0);
            steps.stream()
                    .filter(step -> store.png(step)
                            .filter(png -> patch.matches(Picture.fromPng(step, png), anywhere))
                            .isPresent())
                    .findFirst()
                    .ifPresent(step -> {
                        throw new Refusal("that region also matches the screen " + step
                                + "; mark something that only the dialog has");
                    });
        }
        store.add(screen, new ScreenStore.Learned(frame, List.of(region)), answer);
    }
}
