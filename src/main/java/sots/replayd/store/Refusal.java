package sots.replayd.store;

/** Bad usage or bad input. The message is for the user: it says where, what was wrong, and what to do. Exit 2. */
public class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public Refusal(String message) {
        super(message);
    }

    public Refusal(String message, Throwable cause) {
        super(message, cause);
    }
}
