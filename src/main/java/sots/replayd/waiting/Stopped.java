package sots.replayd.waiting;

/** The work was told to stop: by {@code cancel}, by {@code hold}, or because the daemon is ending. */
public final class Stopped extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public Stopped() {
        super("stopped");
    }
}
