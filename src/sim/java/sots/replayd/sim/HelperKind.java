package sots.replayd.sim;

/** The kind of click helper on the guests. */
public enum HelperKind {
    /** The lab's helper, if it reads {@code cmd.txt} once for each start. */
    ONE_SHOT,
    /** The lab's helper, if it stays running and watches {@code cmd.txt}. */
    WATCHING,
    /** replayd's resident helper, which acknowledges numbered batches, beside a one-shot helper. */
    BUNDLED
}
