package sots.replayd.recipe;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import sots.replayd.screen.Point;

/**
 * The steps that play one turn, from launching the game to returning to its menu.
 *
 * @param interruptions dialogs that may come at any step, each with the click that answers it
 * @param park where the pointer waits between clicks
 */
public record Recipe(Map<Phase, List<Step>> phases, Map<String, Point> interruptions, Point park) {
    public enum Phase {
        LAUNCH,
        LOAD,
        END_TURN,
        QUIT;

        String key() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    /** @param file null for the recipe that ships with replayd */
    public record Settings(@Nullable Path file, Map<String, List<Integer>> points) {}

    public List<Step> steps(Phase phase) {
        return phases.getOrDefault(phase, List.of());
    }

    /** The steps that click, in order. Each screen has exactly one. */
    public List<Step> clicks() {
        return Stream.of(Phase.values())
                .flatMap(phase -> steps(phase).stream())
                .filter(step -> step.click() != null)
                .toList();
    }

    public List<String> screens() {
        return clicks().stream().map(Step::subject).toList();
    }

    /** The screen that is clicked before that one, going round from the last to the first. */
    public String screenBefore(String screen) {
        List<String> screens = screens();
        return screens.get(Math.floorMod(screens.indexOf(screen) - 1, screens.size()));
    }

    /** The step that waits for what a click on that screen brings. Every phase ends with one that does not click. */
    Step stepAfterClickOn(String screen) {
        List<Step> all = Stream.of(Phase.values())
                .flatMap(phase -> steps(phase).stream())
                .toList();
        return all.get(all.indexOf(clickOn(screen)) + 1);
    }

    String screenBeforeTurn() {
        return steps(Phase.END_TURN).getFirst().subject();
    }

    String screenAfterTurn() {
        return steps(Phase.QUIT).getFirst().subject();
    }

    public Step clickOn(String screen) {
        return clicks().stream()
                .filter(step -> step.subject().equals(screen))
                .findFirst()
                .orElseThrow();
    }
}
