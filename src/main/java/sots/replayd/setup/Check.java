package sots.replayd.setup;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import sots.replayd.lab.LabFault;
import sots.replayd.store.Refusal;

/**
 * One thing that a run needs.
 *
 * @param vm null for what is not about one VM
 * @param found what is there; for a failure, also how to mend it
 */
public record Check(@Nullable Integer vm, String name, boolean ok, String found) {
    /** The check passes if {@code look} returns, and fails with the message that it throws. */
    static Check of(@Nullable Integer vm, String name, Supplier<String> look) {
        try {
            return new Check(vm, name, true, look.get());
        } catch (Refusal | LabFault e) {
            return new Check(vm, name, false, String.valueOf(e.getMessage()));
        }
    }
}
