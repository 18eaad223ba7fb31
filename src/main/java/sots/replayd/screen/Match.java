package sots.replayd.screen;

import java.util.Comparator;
import java.util.Locale;

/**
 * The place in a picture that is most like a reference.
 *
 * @param score how alike the lettering is: 1 for the same, and about 0 for nothing like it
 */
public record Match(Quality quality, double score, Offset offset) {
    /** From the worst to the best. */
    public enum Quality {
        ABSENT,
        /** The lettering is there, but greyed, dimmed or lit. */
        DIMMED,
        /** Probably ready, but in colours or a place not seen before, so it may still be fading in. */
        LIKELY,
        SURE
    }

    public static final Match NOTHING = new Match(Quality.ABSENT, 0, Offset.NONE);
    static final Comparator<Match> BETTER_LAST =
            Comparator.comparing(Match::quality).thenComparingDouble(Match::score);

    public boolean found() {
        return quality == Quality.LIKELY || quality == Quality.SURE;
    }

    /** For a message about a screen that was waited for. */
    public String inWords(String screen) {
        return String.format(
                Locale.ROOT,
                "%s scored %.2f%s",
                screen,
                score,
                quality == Quality.DIMMED ? ", but was greyed, dimmed or lit" : "");
    }

    /** Whether the lettering is there, however bright. */
    public boolean lettered() {
        return quality != Quality.ABSENT;
    }
}
