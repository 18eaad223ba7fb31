package sots.replayd.setup;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import sots.replayd.recipe.Eyes;
import sots.replayd.recipe.Recipe;
import sots.replayd.recipe.Step;
import sots.replayd.screen.Patch;
import sots.replayd.screen.Picture;
import sots.replayd.screen.Point;
import sots.replayd.screen.Region;
import sots.replayd.screen.ScreenStore;
import sots.replayd.screen.Screens;
import sots.replayd.store.Refusal;

/** One calibration: what its attempts saw, and the references that come of the attempts that counted. */
public final class Calibration {
    private final Recipe recipe;
    private final ScreenStore store;
    private final Duration still;
    private final boolean attended;
    private final Operator operator = new Operator();
    private final Map<String, Patch> confirmed = new ConcurrentHashMap<>();
    private final Map<String, Point> clicks = new ConcurrentHashMap<>();
    private final Map<Integer, LearningEyes> attempts = new ConcurrentHashMap<>();

    public Calibration(Recipe recipe, ScreenStore store, Duration still, boolean attended) {
        this.attended = attended;
        this.recipe = recipe;
        this.store = store;
        this.still = still;
        Map<String, Point> placedEarlier = store.read().clicks();
        for (Step step : recipe.clicks()) {
            Point earlier = placedEarlier.get(step.subject());
            // An operator starts from where they put the click last time. With no operator, the configuration rules.
            Point point = step.click() instanceof Step.At at && (earlier == null || !attended) ? at.point() : earlier;
            if (point != null) {
                clicks.put(step.subject(), point);
            } else if (!attended && step.click() instanceof Step.Unplaced unplaced) {
                throw new Refusal(step.where() + ": the position of " + unplaced.name()
                        + " is not known; set recipe.points." + unplaced.name()
                        + " to [x, y] in the lab's configuration, or calibrate without --unattended");
            }
        }
    }

    public Operator operator() {
        return operator;
    }

    public Eyes eyesFor(int attempt) {
        LearningEyes eyes = attended
                ? new AttendedEyes(recipe, clicks, still, operator, confirmed)
                : new UnattendedEyes(recipe, clicks, still);
        operator.dismiss();
        attempts.put(attempt, eyes);
        return eyes;
    }

    /** Stores what looked the same every time, and returns warnings. Stores nothing if a screen has nothing left. */
    public List<String> keep(List<Integer> countedAttempts) {
        List<Sighting> all = countedAttempts.stream()
                .flatMap(number -> requireNonNull(attempts.get(number)).sightings.stream())
                .filter(seen -> seen.click().equals(clicks.get(seen.screen())))
                .toList();
        Map<String, ScreenStore.Learned> learned = new LinkedHashMap<>();
        Map<String, Point> moved = new LinkedHashMap<>();
        for (Step step : recipe.clicks()) {
            String screen = step.subject();
            learned.put(
                    screen,
                    common(
                            screen,
                            all.stream()
                                    .filter(seen -> seen.screen().equals(screen))
                                    .toList()));
            Point click = requireNonNull(clicks.get(screen));
            if (!new Step.At(click).equals(step.click())) {
                moved.put(screen, click);
            }
        }
        store.replace(learned, moved);
        return confusions(learned);
    }

    private static ScreenStore.Learned common(String screen, List<Sighting> sightings) {
        Picture first = sightings.get(0).picture();
        List<Region> regions = sightings.get(0).regions().stream()
                .filter(tile -> sightings.stream()
                        .allMatch(seen -> seen.regions().contains(tile)
                                && new Patch(first, List.of(tile)).unchangedIn(seen.picture())))
                .toList();
        if (regions.isEmpty()) {
            throw new Refusal(
                    "nothing around the click on " + screen + " looked the same in both turns, so nothing was kept;"
                            + " move that click onto lettering that does not change");
        }
        return new ScreenStore.Learned(first, regions);
    }

    /** A reference that also matches the screen before it lets a lost click go unnoticed until a later step. */
    private List<String> confusions(Map<String, ScreenStore.Learned> learned) {
        Screens screens = store.read();
        Map<String, List<String>> alsoMatches = new TreeMap<>();
        List<Step> steps = recipe.clicks();
        for (int i = 0; i < steps.size(); i++) {
            String screen = steps.get(i).subject();
            Point pointer =
                    clicks.get(steps.get((i + steps.size() - 1) % steps.size()).subject());
            screens.shownIn(requireNonNull(learned.get(screen)).picture(), pointer).stream()
                    .filter(other -> !other.equals(screen))
                    .forEach(other -> alsoMatches
                            .computeIfAbsent(other, unused -> new ArrayList<>())
                            .add(screen));
        }
        return alsoMatches.entrySet().stream()
                .map(entry -> "the reference of " + entry.getKey() + " also matches "
                        + String.join(", ", entry.getValue()) + "; harmless if that button really shows there")
                .toList();
    }
}
