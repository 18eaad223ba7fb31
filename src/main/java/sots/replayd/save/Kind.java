package sots.replayd.save;

/** The type of a leaf's value. Nothing on disk says it: it comes from a hint or a guess. */
public enum Kind {
    BOOL,
    I32,
    F32,
    I64,
    STRING,
    RAW
}
