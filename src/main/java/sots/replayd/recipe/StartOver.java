package sots.replayd.recipe;

/** A calibration wants the game started again, within the same attempt: the recipe knows no other way back. */
public final class StartOver extends RuntimeException {
    private static final long serialVersionUID = 1L;
}
