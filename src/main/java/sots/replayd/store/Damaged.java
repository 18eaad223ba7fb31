package sots.replayd.store;

/** A refusal because a file that replayd has stored cannot be used. Nothing was wrong with the request. */
public final class Damaged extends Refusal {
    private static final long serialVersionUID = 1L;

    public Damaged(String message) {
        super(message);
    }

    public Damaged(String message, Throwable cause) {
        super(message, cause);
    }
}
