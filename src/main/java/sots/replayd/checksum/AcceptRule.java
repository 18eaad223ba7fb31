package sots.replayd.checksum;

import java.util.Arrays;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import sots.replayd.store.Refusal;

/**
 * One known difference.
 *
 * @param line where the rule starts in its file, from 1
 * @param path the pattern as the user wrote it
 * @param ulps null if the rule accepts a change of any kind and size
 * @param turns null if the rule holds in every turn
 */
record AcceptRule(
        int line,
        String path,
        PathPattern pattern,
        @Nullable Long ulps,
        @Nullable TurnSpan turns,
        String why) {
    static final TreePath CHECKSUM = place("Summary", "Checksum");

    /** Both ends are included. */
    record TurnSpan(int first, int last) {
        boolean contains(int turn) {
            return first <= turn && turn <= last;
        }

        @Override
        public String toString() {
            return first == last ? String.valueOf(first) : first + ".." + last;
        }
    }

    boolean accepts(int turn, Difference difference) {
        if ((turns != null && !turns.contains(turn)) || (ulps != null && !difference.isWithin(ulps))) {
            return false;
        }
        // A change of order is reported at the parent, but it is a change to what is inside.
        return difference.change() == Difference.Change.ORDER
                ? pattern.matchesItOrItsContents(difference.path())
                : pattern.matches(difference.path());
    }

    /** Reads a rule's path, and refuses one that no rule may have. */
    static PathPattern allowedPattern(String path) {
        if (!path.startsWith("/") && !path.startsWith("**")) {
            throw new Refusal("the path \"" + path + "\" must start with /, as in '/Sim/players/*/Maint'");
        }
        PathPattern pattern = PathPattern.parse(path);
        if (pattern.matchesItOrItsContents(TreePath.TOP)) {
            throw new Refusal(path + " covers the whole save; name the fields that may differ");
        }
        if (pattern.matches(place("Summary")) || pattern.matchesItOrItsContents(place("Summary", "Turn"))) {
            throw new Refusal(path + " covers /Summary/Turn, which shows that the turn was played;"
                    + " name the fields that may differ");
        }
        if (pattern.namesNothingIn(segment("Sim"))) {
            throw new Refusal(path + " covers all of /Sim, as it names nothing in it; name the fields that may differ");
        }
        if (pattern.matches(CHECKSUM)) {
            throw new Refusal(path + " covers /Summary/Checksum, which takes no rule:"
                    + " it goes along with any accepted difference of its turn");
        }
        return pattern;
    }

    private static TreePath place(String... names) {
        return new TreePath(Arrays.stream(names).map(AcceptRule::segment).toList());
    }

    private static TreePath.Segment segment(String name) {
        return new TreePath.Segment(new TreePath.NameLabel(name), OptionalInt.empty());
    }
}
