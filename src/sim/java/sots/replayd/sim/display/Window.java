package sots.replayd.sim.display;

/**
 * The game's window at one moment. Times are those of {@link System#nanoTime}.
 *
 * @param before what it showed until {@code since}; what that lacks fades in
 * @param drawn when the game last drew it, which is long ago if it has hung
 */
public record Window(View view, View before, long since, long drawn, int left, int top) {
    static final int WIDTH = 1024;
    static final int HEIGHT = 768;
}
