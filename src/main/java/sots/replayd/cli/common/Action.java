package sots.replayd.cli.common;

/** A command, with its options filled in. */
public interface Action {
    /** Returns the exit code. */
    int run(Console console);
}
