package sots.replayd.run;

import static java.util.Objects.requireNonNullElse;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import sots.replayd.chain.Chain;
import sots.replayd.store.Refusal;

/** The turns of a chain that a verify plays, both ends included. */
record TurnRange(int first, int last) {
    private static final Pattern RANGE = Pattern.compile("(\\d{1,9})(?:\\.\\.(\\d{1,9}))?");

    /** @param asked {@code A..B}, or null for all */
    static TurnRange of(String name, Chain chain, @Nullable String asked) {
        int first = chain.first().turn() + 1;
        int last = chain.last().turn();
        Matcher range =
                RANGE.matcher(requireNonNullElse(asked, first + ".." + last).strip());
        if (!range.matches()) {
            throw new Refusal("turns must be a range such as " + first + ".." + last + "; found \"" + asked + "\"");
        }
        if (range.group(2) == null) {
            throw new Refusal("turns is a range, not a count: write " + range.group(1) + ".." + range.group(1)
                    + " for that one turn");
        }
        int from = Integer.parseInt(range.group(1));
        int to = Integer.parseInt(range.group(2));
        if (from < first || to > last || from > to) {
            throw new Refusal(
                    first > last
                            ? name + " holds only a seed, so there is no turn to verify"
                            : name + " can verify turns " + first + ".." + last + " (turn " + (first - 1)
                                    + " is its seed); found " + from + ".." + to);
        }
        return new TurnRange(from, to);
    }

    int count() {
        return last - first + 1;
    }
}
