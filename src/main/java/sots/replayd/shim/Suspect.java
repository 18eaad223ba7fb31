package sots.replayd.shim;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A call of new code that had the inputs of the original's call, and other results. It changes no verdict.
 *
 * @param fields the results that differ
 */
public record Suspect(String hook, Call call, List<FieldChange> fields) {
    /**
     * @param number which of the hook's calls in the trace it is, from 1
     * @param line its line in the build's trace
     * @param within the hooks that it was called from, the outermost first
     * @param args each as "name: value"
     */
    public record Call(long number, long line, List<String> within, List<String> args) {}

    /**
     * {@code a} is the original's value and {@code b} the new code's; null on the side that lacks the field.
     *
     * @param line such as "side.Maint: 0 -> 1"
     */
    public record FieldChange(
            String path, @Nullable String a, @Nullable String b, String line) {}
}
