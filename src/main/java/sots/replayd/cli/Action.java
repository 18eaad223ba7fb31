package sots.replayd.cli;

/** A command, with its options filled in. */
interface Action {
    /** Returns the exit code. */
    int run(Console console);
}
