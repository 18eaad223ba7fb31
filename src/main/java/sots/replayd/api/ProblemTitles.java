package sots.replayd.api;

/** The titles of the problem details that a client must tell from others of their status. */
public final class ProblemTitles {
    /** A 500 because a stored chain, run or screen cannot be read. The request has changed nothing. */
    public static final String DAMAGED = "Damaged storage";

    private ProblemTitles() {}
}
