package sots.replayd.plan;

/** How a run ends, and the exit code that says so. */
public enum Verdict {
    RECORDED(0),
    MATCH(0),
    /** Every difference is covered by a rule of the user's. */
    ACCEPTED(0),
    IDENTICAL(0),
    CALIBRATED(0),
    DIVERGED(1),
    CRASHED(1),
    REFUSED(2),
    INCOMPLETE(3),
    UNSTABLE(4);

    private final int exitCode;

    Verdict(int exitCode) {
        this.exitCode = exitCode;
    }

    public boolean passes() {
        return exitCode == 0;
    }

    public boolean blamesTheBuild() {
        return exitCode == 1;
    }

    public int exitCode() {
        return exitCode;
    }
}
