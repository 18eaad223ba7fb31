package sots.replayd.sim;

import java.util.EnumSet;
import java.util.Set;

/** How the game looks and takes input, where games differ. docs/simulator.md says what each one does. */
public enum Trait {
    HOVER,
    GLOW,
    TRANSLUCENT,
    FADES,
    SMOOTH_LETTERING,
    STILL_BACKGROUND,
    BARELY_GREYED,
    DEAF_AFTER_TURN,
    DEAF_AFTER_LOAD,
    LIVE_OK,
    LOADING_LABEL,
    PAUSES_UNFOCUSED,
    POLLED_MOUSE,
    NO_MOVE,
    SHIFTED_WINDOW,
    SLEEPING_DISPLAY,
    LATE_INTROS,
    HELPER_CONSOLE,
    EARLY_BACKUP,
    REPEATED_DIALOG,
    MOVING_OK,
    LATE_DIALOG,
    BATTLE;

    /** What most games have, and so the simulated one has by default. */
    public static Set<Trait> lifelike() {
        return EnumSet.range(HOVER, SMOOTH_LETTERING);
    }
}
