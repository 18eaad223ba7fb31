package sots.replayd.attempt;

import java.util.Optional;
import java.util.function.Consumer;

/**
 * Something that can play turns, such as a VM. One thread uses it; any thread may call {@link #stop} and {@link #holder}.
 * A call that fails for a reason of the runner's own throws {@link RunnerFault}.
 */
public interface Runner extends AutoCloseable {
    int id();

    /** As messages call it, such as "VM 140". */
    String name();

    sealed interface Acquisition {}

    record Acquired(Session session) implements Acquisition {}

    record HeldByAnother(String holder) implements Acquisition {}

    /** Takes the runner for one run, without waiting for it. */
    Acquisition acquire(SessionRequest request);

    /** Who had the runner when we last looked. */
    Optional<String> holder();

    /** Whether a session may have left changes behind, so that {@link #recover} should be called from time to time. */
    boolean needsRecovery();

    /** Undoes what a killed daemon or a failed release has left. {@code notes} gets what a person should know. */
    void recover(Consumer<String> notes);

    /** The fault's message, with whatever the runner can find out about its cause. */
    default String explain(RunnerFault fault) {
        return String.valueOf(fault.getMessage());
    }

    /** Makes the current call, and later ones until {@link #carryOn}, throw {@link Stopped}. */
    void stop();

    void carryOn();

    /** Lets go of what others may need while no run is using the runner. */
    default void rest() {}

    @Override
    void close();
}
