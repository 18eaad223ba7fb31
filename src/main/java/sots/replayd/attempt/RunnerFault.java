package sots.replayd.attempt;

import org.jspecify.annotations.Nullable;

/** A runner failed, and the build is not to blame. */
public abstract class RunnerFault extends RuntimeException {
    private static final long serialVersionUID = 1L;

    protected RunnerFault(String message, @Nullable Throwable cause) {
        super(message, cause);
    }

    /** Whether it stays until a person mends it, so that trying again is no use. */
    public abstract boolean isLasting();
}
