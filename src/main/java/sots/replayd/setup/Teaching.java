package sots.replayd.setup;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import sots.replayd.recipe.Recipe;
import sots.replayd.screen.LearnedScreen;
import sots.replayd.screen.Match;
import sots.replayd.screen.Offset;
import sots.replayd.screen.Picture;
import sots.replayd.screen.Point;
import sots.replayd.screen.Reference;
import sots.replayd.screen.Region;
import sots.replayd.screen.ScreenLearner;
import sots.replayd.screen.ScreenStore;
import sots.replayd.screen.Screens;
import sots.replayd.screen.Viewpoint;
import sots.replayd.store.Home;
import sots.replayd.store.Refusal;

/** Learns a dialog, or one more appearance of a screen, from one frame: a failed attempt's, or the live one. */
public record Teaching(ScreenStore store, Recipe recipe) {
    /** A centred dialog's heading moves as its text grows. */
    private static final int DIALOG_REACH = 64;

    /** Two dialogs whose regions score this on each other's pictures are one. */
    private static final double SAME_DIALOG = 0.93;

    /** @param answer the click that answers a dialog; null for a screen that the recipe has a click for */
    public void teach(String name, Picture frame, Region region, @Nullable Point answer) {
        String screen = Home.checkedName("screen", name).toLowerCase(Locale.ROOT);
        boolean isStep = recipe.screens().contains(screen);
        boolean hasClick = isStep || recipe.interruptions().containsKey(screen);
        if (hasClick && answer != null) {
            throw new Refusal(
                    screen + " has its click in the recipe; leave the click out, or give the dialog another name");
        }
        if (!hasClick && answer == null) {
            throw new Refusal("a dialog needs the click that answers it");
        }
        if (!ScreenLearner.hasLettering(frame, List.of(region))) {
            throw new Refusal(
                    "that region is one flat colour, or has only lines; mark some lettering that only this screen has");
        }
        Screens screens = store.read();
        Offset back = screens.windowIn(frame, recipe.screens()).reversed();
        LearnedScreen look = LearnedScreen.from(frame.alignedTo(back.reversed()).window(), List.of(region.plus(back)));
        Map<String, List<Picture>> ordinary = new LinkedHashMap<>();
        recipe.screens().stream()
                .filter(other -> !other.equals(screen))
                .forEach(other -> ordinary.put("on the screen " + other, screens.pictures(other)));
        ordinary.put("during every load or turn", screens.passing());
        if (isStep) {
            addLook(screen, look, ordinary);
        } else {
            addDialog(screen, look, answer == null ? null : answer.plus(back), ordinary);
        }
    }

    /**
     * Adds a reference to a screen of the recipe. It is refused if it matches a picture that the screen's others do
     * not.
     */
    private void addLook(String screen, LearnedScreen look, Map<String, List<Picture>> ordinary) {
        LearnedScreen strict = look.apartFrom(all(ordinary));
        refuseIf(
                ordinary,
                picture -> strict.find(picture).found()
                        && !store.read().find(screen, picture, Viewpoint.NONE).found());
        Reference reference = store.store(screen, strict, null);
        store.change(references -> {
            references.removeIf(old -> old.id().equals(reference.id()));
            references.add(reference);
        });
    }

    private void addDialog(
            String name, LearnedScreen look, @Nullable Point answer, Map<String, List<Picture>> ordinary) {
        // A region that shows in an ordinary turn, even greyed, would be answered in every turn.
        refuseIf(ordinary, picture -> look.reaching(2).find(picture).lettered());
        LearnedScreen wide = look.reaching(DIALOG_REACH).apartFrom(all(ordinary));
        List<Reference> replaced = new ArrayList<>();
        List<Reference> onTop = new ArrayList<>();
        List<Picture> similar = new ArrayList<>();
        for (Reference old : store.read().references()) {
            if (!recipe.screens().contains(old.screen())) {
                Picture picture = store.picture(old.image());
                boolean showsThere = isIn(wide, picture);
                if (!showsThere) {
                    similar.add(picture);
                } else {
                    (isIn(store.learned(old), look.picture()) ? replaced : onTop).add(old);
                }
            }
        }
        Reference reference = store.store(name, wide.apartFrom(similar), answer);
        store.change(references -> {
            references.removeAll(replaced);
            // The last that matches is answered, so this goes before any dialog that is raised over it.
            int place = onTop.stream()
                    .mapToInt(references::indexOf)
                    .filter(at -> at >= 0)
                    .min()
                    .orElse(references.size());
            references.add(place, reference);
        });
    }

    private static boolean isIn(LearnedScreen look, Picture picture) {
        Match match = look.find(picture);
        return match.found() && match.score() >= SAME_DIALOG;
    }

    private static void refuseIf(Map<String, List<Picture>> ordinary, Predicate<Picture> shows) {
        ordinary.forEach((where, pictures) -> {
            if (pictures.stream().anyMatch(shows)) {
                throw new Refusal("that region also shows " + where + "; mark something that only this picture has");
            }
        });
    }

    private static List<Picture> all(Map<String, List<Picture>> ordinary) {
        return ordinary.values().stream().flatMap(List::stream).toList();
    }
}
