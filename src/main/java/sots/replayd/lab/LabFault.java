package sots.replayd.lab;

import org.jspecify.annotations.Nullable;
import sots.replayd.attempt.RunnerFault;

/** The lab failed, not the build. Never a reason for DIVERGED. */
public final class LabFault extends RunnerFault {
    private static final long serialVersionUID = 1L;

    public enum Severity {
        /** May be gone on the next try. */
        PASSING,
        /** The server refused a file operation. Windows gives no reason, but it is mostly another process's open file. */
        FILE_BUSY,
        /** Stays until a person mends it. */
        LASTING
    }

    private final Severity severity;

    public LabFault(Severity severity, String message) {
        this(severity, message, null);
    }

    public LabFault(Severity severity, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.severity = severity;
    }

    @Override
    public boolean isLasting() {
        return severity == Severity.LASTING;
    }

    public Severity severity() {
        return severity;
    }
}
