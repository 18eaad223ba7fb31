package sots.replayd.screen;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a lab has learned, at one moment: how each screen looks, and where its operator has put clicks. */
public final class Screens {
    private final ScreenStore.Index index;
    private final Map<String, List<Patch>> patches;

    Screens(ScreenStore.Index index, Map<String, List<Patch>> patches) {
        this.index = index;
        this.patches = patches;
    }

    public boolean knows(String screen) {
        return patches.containsKey(screen);
    }

    public boolean shows(String screen, Picture picture, @Nullable Point pointer) {
        return patches.getOrDefault(screen, List.of()).stream().anyMatch(patch -> patch.matches(picture, pointer));
    }

    public List<String> shownIn(Picture picture, @Nullable Point pointer) {
        return patches.keySet().stream()
                .filter(screen -> shows(screen, picture, pointer))
                .toList();
    }

    /** For a message: which known screen the picture is most like. */
    public String closest(Picture picture, @Nullable Point pointer) {
        String closest = "none";
        double best = -1;
        for (Map.Entry<String, List<Patch>> screen : patches.entrySet()) {
            for (Patch patch : screen.getValue()) {
                double score = patch.score(picture, pointer);
                if (score > best) {
                    best = score;
                    closest = screen.getKey();
                }
            }
        }
        return String.format(Locale.ROOT, "the closest screen was %s (%.2f)", closest, Math.max(0, best));
    }

    /** Clicks that the operator placed while calibrating, by the screen that they are made on. */
    public Map<String, Point> clicks() {
        return index.clicks();
    }

    /** Dialogs that the operator has taught, each with the click that answers it. */
    public Map<String, Point> answers() {
        return index.answers();
    }
}
