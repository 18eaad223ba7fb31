package sots.replayd.store;

/** A refusal because the chain, run or file that was named does not exist. */
public final class NotFound extends Refusal {
    private static final long serialVersionUID = 1L;

    public NotFound(String message) {
        super(message);
    }
}
