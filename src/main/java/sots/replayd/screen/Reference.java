package sots.replayd.screen;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import org.jspecify.annotations.Nullable;
import sots.replayd.store.Json;
import sots.replayd.store.Sha;

/**
 * One stored appearance of a screen or a dialog.
 *
 * @param image the whole window, as a PNG
 * @param answer the click that answers it, if it is a taught dialog
 * @param unparked whether it was learned with the pointer left on the last click, as in format 1
 */
public record Reference(
        String screen,
        Sha image,
        List<Region> regions,
        Tolerance tolerance,
        @Nullable Point answer,
        boolean unparked) {
    /** Whether the button at that point is among the regions that are matched. */
    public boolean watches(Point click) {
        return regions.stream().anyMatch(region -> region.distanceTo(click) < Point.POINTER_SIZE);
    }

    public String id() {
        return Sha.of(Json.line(List.of(screen, image, regions)).getBytes(UTF_8))
                .brief();
    }
}
