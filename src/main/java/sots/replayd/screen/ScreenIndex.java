package sots.replayd.screen;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import sots.replayd.store.Json;
import sots.replayd.store.Sha;
import tools.jackson.databind.JsonNode;

/**
 * The content of {@code screens.json}.
 *
 * @param references where several dialogs match, the last of them is answered
 * @param clicks those that an operator has placed, by the screen that they are made on
 * @param passing pictures that an ordinary load or turn shows on its way
 */
record ScreenIndex(int format, List<Reference> references, Map<String, Point> clicks, List<Sha> passing) {
    static final ScreenIndex EMPTY = of(List.of(), Map.of(), List.of());

    private static final int FORMAT = 2;

    /** Format 1 let each pixel drift by 20, and that alone told a greyed button from a live one. */
    private static final int FIRST_DRIFT = 24;

    record FirstReference(Sha image, List<Region> regions) {}

    record FirstIndexFormat(
            Map<String, List<FirstReference>> screens, Map<String, Point> clicks, Map<String, Point> answers) {}

    static ScreenIndex of(List<Reference> references, Map<String, Point> clicks, List<Sha> passing) {
        return new ScreenIndex(FORMAT, references, clicks, passing);
    }

    static ScreenIndex read(Path file, Function<Sha, Picture> images) {
        JsonNode tree = Json.tree(file);
        return tree.path("format").asInt(0) == 1
                ? upgraded(Json.bind(file, tree, 1, FirstIndexFormat.class), images)
                : Json.bind(file, tree, FORMAT, ScreenIndex.class);
    }

    ScreenIndex with(List<Reference> others) {
        return of(others, clicks, passing);
    }

    /** Format 1 has each screen's whole picture, so each tolerance can be worked out from the others. */
    private static ScreenIndex upgraded(FirstIndexFormat old, Function<Sha, Picture> images) {
        Map<Sha, Picture> pictures = new HashMap<>();
        Function<FirstReference, Picture> picture = look -> pictures.computeIfAbsent(look.image(), images);
        List<Reference> references = new ArrayList<>();
        old.screens().forEach((screen, looks) -> {
            List<Picture> others = old.screens().entrySet().stream()
                    .filter(other -> !other.getKey().equals(screen))
                    .flatMap(other -> other.getValue().stream().map(picture))
                    .toList();
            for (FirstReference look : looks) {
                LearnedScreen learned = LearnedScreen.from(picture.apply(look), look.regions());
                // A mere line or a shading would be found all along its length.
                int reach = ScreenLearner.hasLettering(learned.picture(), look.regions()) ? LearnedScreen.REACH : 0;
                Tolerance tolerance = learned.with(
                                learned.tolerance().withDrift(FIRST_DRIFT).withReach(reach))
                        .apartFrom(others)
                        .tolerance();
                references.add(new Reference(
                        screen,
                        look.image(),
                        look.regions(),
                        tolerance,
                        old.answers().get(screen),
                        true));
            }
        });
        return of(references, old.clicks(), List.of());
    }
}
