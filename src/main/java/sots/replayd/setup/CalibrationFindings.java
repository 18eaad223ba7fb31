package sots.replayd.setup;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import sots.replayd.recipe.Recipe;
import sots.replayd.recipe.Step;
import sots.replayd.screen.LearnedScreen;
import sots.replayd.screen.NewLettering;
import sots.replayd.screen.Picture;
import sots.replayd.screen.Point;
import sots.replayd.screen.Region;
import sots.replayd.store.Refusal;

/** What a calibration has learned so far, over all of its attempts. Only the worker that plays it uses this. */
final class CalibrationFindings {
    private final Recipe recipe;
    private final Map<String, Point> clicks;
    private final Map<String, LearnedScreen> references = new HashMap<>();
    private final Map<String, List<Sighting>> sightings = new HashMap<>();
    private final Map<Step, List<Picture>> passing = new LinkedHashMap<>();

    CalibrationFindings(Recipe recipe, Map<String, Point> clicks) {
        this.recipe = recipe;
        this.clicks = new HashMap<>(clicks);
    }

    CalibrationFindings copy() {
        CalibrationFindings copy = new CalibrationFindings(recipe, clicks);
        copy.references.putAll(references);
        copy.sightings.putAll(sightings);
        copy.passing.putAll(passing);
        return copy;
    }

    Optional<Point> click(String screen) {
        return Optional.ofNullable(clicks.get(screen));
    }

    /** The screen's provisional reference, which is good enough to find it again while calibrating. */
    Optional<LearnedScreen> reference(String screen) {
        return Optional.ofNullable(references.get(screen));
    }

    /** The picture of the screen before this one. Empty for the screen after a turn, which may look just the same. */
    Optional<Picture> pictureBefore(String screen) {
        return recipe.clickOn(screen).within() == Step.Within.TURN
                ? Optional.empty()
                : reference(recipe.screenBefore(screen)).map(LearnedScreen::picture);
    }

    /**
     * The boxes to watch: those of an earlier sighting at the same click, if any, so that each turn watches the same
     * ones.
     */
    List<Region> boxes(String screen, Point click) {
        List<Region> own = buttonBoxes(screen, click);
        return sightings.getOrDefault(screen, List.of()).stream()
                .map(Sighting::boxes)
                .filter(earlier -> Collections.indexOfSubList(earlier, own) == 0)
                .findFirst()
                .orElse(own);
    }

    boolean hasSighted(String screen) {
        return sightings.containsKey(screen);
    }

    List<Region> buttonBoxes(String screen, Point click) {
        List<Region> boxes = new ArrayList<>(List.of(Region.around(click)));
        if (recipe.clickOn(screen).watchLastClick()) {
            click(recipe.screenBefore(screen)).map(Region::around).ifPresent(boxes::add);
        }
        return boxes;
    }

    /** The reference that the earlier sightings and these would give. Empty if they have too little in common. */
    Optional<LearnedScreen> learnWith(String screen, List<Sighting> more) {
        List<Sighting> all = new ArrayList<>(comparable(screen, more.getFirst()));
        all.addAll(more);
        List<Picture> before = pictureBefore(screen).stream().toList();
        return Sighting.learn(all).map(learned -> learned.apartFrom(before).unlitIn(before));
    }

    /** Whether that reference also matches the previous screen, and so could not show that the last click worked. */
    boolean sameAsBefore(String screen, LearnedScreen learned) {
        return pictureBefore(screen).filter(learned::isAlsoIn).isPresent();
    }

    /** The boxes of the picture whose lettering the previous screen lacks. */
    List<Region> newLettering(String screen, Picture picture) {
        return NewLettering.of(List.of(picture), pictureBefore(screen).stream().toList());
    }

    /** The other screens on which that reference is found, in the recipe's order. */
    List<String> alsoOn(String screen, LearnedScreen learned) {
        return recipe.screens().stream()
                .filter(other -> !other.equals(screen)
                        && reference(other)
                                .filter(seen -> learned.isAlsoIn(seen.picture()))
                                .isPresent())
                .toList();
    }

    void know(String screen, Point click, LearnedScreen learned) {
        clicks.put(screen, click);
        references.put(screen, learned);
    }

    /** Keeps sightings, once their click has led to the next step. */
    void keep(String screen, List<Sighting> more) {
        sightings.put(
                screen,
                Stream.concat(comparable(screen, more.getFirst()).stream(), more.stream())
                        .toList());
    }

    void forget(String screen) {
        references.remove(screen);
        sightings.remove(screen);
    }

    void passed(Step step, List<Picture> pictures) {
        if (pictures.size() >= passing.getOrDefault(step, List.of()).size()) {
            passing.put(step, pictures);
        }
    }

    List<Picture> passing() {
        return passing.values().stream().flatMap(List::stream).toList();
    }

    /**
     * The final references, each made from all its sightings, and strict enough not to match the other screens or the
     * pictures from a load or a turn.
     */
    Map<String, LearnedScreen> conclude() {
        Map<String, LearnedScreen> seen = new LinkedHashMap<>();
        for (String screen : recipe.screens()) {
            seen.put(
                    screen,
                    Optional.ofNullable(sightings.get(screen))
                            .flatMap(Sighting::learn)
                            .orElseThrow(
                                    () -> new Refusal(
                                            "the lettering around the click on " + screen
                                                    + " did not stay the same, so nothing was kept; move that click onto lettering that does")));
        }
        // A wait may have lasted into the next screen, and then its last pictures are of live buttons.
        List<Picture> notReady = passing().stream()
                .filter(picture -> seen.values().stream()
                        .noneMatch(learned ->
                                learned.unlitIn(List.of(picture)).find(picture).found()))
                .toList();
        Map<String, LearnedScreen> strict = new LinkedHashMap<>();
        seen.forEach((screen, learned) -> {
            List<Picture> others = new ArrayList<>(notReady);
            recipe.screens().stream()
                    .filter(other -> !other.equals(screen))
                    .forEach(other -> others.add(requireNonNull(seen.get(other)).picture()));
            strict.put(
                    screen,
                    learned.apartFrom(others)
                            .unlitIn(notReady)
                            .unlitIn(pictureBefore(screen).stream().toList()));
        });
        references.putAll(strict);
        return strict;
    }

    private List<Sighting> comparable(String screen, Sighting sighting) {
        return sightings.getOrDefault(screen, List.of()).stream()
                .filter(earlier -> earlier.boxes().equals(sighting.boxes()))
                .toList();
    }
}
