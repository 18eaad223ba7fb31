package sots.replayd.shim;

import java.util.Locale;

/** How the shim runs a hook. */
public enum Mode {
    OFF,
    TRACE,
    COMPARE,
    REPLACE;

    /** Whether the lab's new code runs in this mode. */
    public boolean runsNewCode() {
        return this == COMPARE || this == REPLACE;
    }

    /** For a mode that runs new code. */
    public String participle() {
        return word() + "d";
    }

    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
