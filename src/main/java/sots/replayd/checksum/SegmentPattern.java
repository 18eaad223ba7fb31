package sots.replayd.checksum;

import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * One level of a {@link PathPattern}, such as {@code Maint}, {@code Player[32]}, {@code TResDone[*]} or {@code *}.
 *
 * @param tag as a path prints it, or one or two stars
 * @param first what the first brackets hold, without any name: an id, a key such as {@code EvTurn=3}, or an ordinal
 * @param second what the second brackets hold: the ordinal among siblings with one id or key
 */
record SegmentPattern(
        String tag, @Nullable String first, @Nullable String second) {
    boolean isAnyDepth() {
        return tag.equals("**");
    }

    boolean isWildcard() {
        return tag.equals("*") || isAnyDepth();
    }

    boolean matches(TreePath.Segment segment) {
        if (isWildcard()) {
            return true;
        }
        if (segment.label() instanceof TreePath.ObjectLabel object) {
            return tag.equals(object.tag()) && identifies("", object.id(), segment.ordinal());
        }
        if (segment.label() instanceof TreePath.FieldLabel keyed) {
            return tag.equals(".") && identifies(keyed.field() + "=", keyed.value(), segment.ordinal());
        }
        return second == null && tag.equals(segment.label().toString()) && fits(first, segment.ordinal());
    }

    private boolean identifies(String prefix, int id, OptionalInt ordinal) {
        if ("*".equals(first) || (prefix + "*").equals(first)) {
            return second == null || fits(second, ordinal);
        }
        return (prefix + id).equals(first) && fits(second, ordinal);
    }

    /** An only child counts as number 0, since a diff prints it so when the other save has more. */
    private static boolean fits(@Nullable String wanted, OptionalInt ordinal) {
        return wanted == null
                ? ordinal.isEmpty()
                : wanted.equals("*") || wanted.equals(String.valueOf(ordinal.orElse(0)));
    }
}
