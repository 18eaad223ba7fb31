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

    /** "replaced" or "compared". Only for those two modes. */
    public String participle() {
        return word() + "d";
    }

    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
