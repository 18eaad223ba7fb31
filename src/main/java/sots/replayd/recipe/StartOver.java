package sots.replayd.recipe;

/**
 * Thrown by a calibration to restart the game within the same attempt, which is the only way back to an earlier screen.
 */
public final class StartOver extends RuntimeException {
    private static final long serialVersionUID = 1L;
}
