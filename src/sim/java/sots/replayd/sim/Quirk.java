package sots.replayd.sim;

/** Behaviour that differs from site to site, or that nobody has checked on a real one. */
public enum Quirk {
    /** Tool output is translated, in code page 866. */
    RUSSIAN,
    /** The default shell is PowerShell, which turns every failing exit code into 1. */
    POWERSHELL,
    /** A file has size 0 until its writer closes it. */
    STAT_LAGS,
    /** The trace cannot be read while the game runs. */
    TRACE_LOCKED,
    /** The standard output of {@code qm} comes only when it exits. */
    BUFFERED_QM,
    /** The pointer is a hardware cursor, which no screendump shows. */
    NO_POINTER,
    /** The desktop is 1366 by 900, so the rows of a PPM are padded. */
    BIG_DESKTOP,
    /** A crashed game stays listed, and holds its files, behind a dialog. */
    CRASH_DIALOG,
    /** Now and then {@code schtasks /Run} starts nothing, and reports success. */
    DROPPED_RUN
}
