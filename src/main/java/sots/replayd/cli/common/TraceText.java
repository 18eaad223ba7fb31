package sots.replayd.cli.common;

import sots.replayd.shim.Trace;

/** What a trace says of a hook, as one line. */
public final class TraceText {
    private TraceText() {}

    public static String line(String hook, Trace.Counts counts) {
        return "hook " + hook + ": " + counts.calls() + " calls, " + counts.diverged() + " diverged, " + counts.errors()
                + " errors";
    }

    public static String line(Trace.FaultRecord fault) {
        return "record of " + fault.hook() + ": " + fault.record();
    }
}
