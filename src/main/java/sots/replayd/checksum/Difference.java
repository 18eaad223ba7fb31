package sots.replayd.checksum;

import org.jspecify.annotations.Nullable;

/**
 * One place where two saves differ.
 *
 * @param a the first save's side as a report shows it, or null where that save lacks the node; {@code b} likewise
 * @param ulps how many representable floats apart the sides are; null unless both are floats and neither is a NaN
 * @param summary the report's line after the path
 */
public record Difference(
        TreePath path,
        @Nullable String a,
        @Nullable String b,
        Change change,
        @Nullable Long ulps,
        String summary) {

    public enum Change {
        VALUE,
        FLOAT,
        ONLY_IN_A,
        ONLY_IN_B,
        IDS,
        ORDER
    }

    public String line() {
        return path + ": " + summary;
    }

    public boolean isWithin(long tolerance) {
        return ulps != null && ulps <= tolerance;
    }

    /** The line under {@code --ulps}. */
    public String line(long tolerance) {
        return isWithin(tolerance) ? line() + "  <= " + tolerance + " ULP" : line();
    }
}
