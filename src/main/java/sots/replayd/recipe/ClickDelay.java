package sots.replayd.recipe;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import sots.replayd.screen.Match;
import sots.replayd.screen.Offset;
import sots.replayd.waiting.Stopwatch;

/** Keeps a click back until its button has been in one place for long enough. */
final class ClickDelay {
    private final Duration settle;
    private final Stopwatch held = new Stopwatch();
    private @Nullable Offset at;

    /** @param settle how long to wait for a button that may still be fading or sliding in */
    ClickDelay(Duration settle) {
        this.settle = settle;
    }

    boolean over(Match match, Duration atLeast) {
        if (at == null || at.distanceTo(match.offset()) > 1) {
            at = match.offset();
            held.restart();
        }
        return held.past(atLeast) && (match.quality() == Match.Quality.SURE || held.past(settle));
    }

    void reset() {
        at = null;
    }
}
