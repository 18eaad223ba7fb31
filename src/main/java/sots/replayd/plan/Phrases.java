package sots.replayd.plan;

import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import sots.replayd.attempt.Attempt;

/** Phrases that several plans' reasons share. */
public final class Phrases {
    private static final int MOST_LISTED = 8;
    private static final int LONGEST_VALUE = 80;

    private Phrases() {}

    /** Why an attempt did not count. */
    public static String failure(Attempt attempt) {
        if (attempt.outcome() instanceof Attempt.Failed failed) {
            return failed.reason() + (failed.frame() == null ? "" : "; see " + attempt.folder() + "/" + failed.frame());
        }
        if (attempt.played().touched().isEmpty()) {
            return "turn " + attempt.job().turn() + " was not played on from the chain's state, or did not give it";
        }
        return "suspect: before End Turn something had changed "
                + some(attempt.played().touched());
    }

    /** The first place that differs, and how many more do. The save's own checksum only follows from the others. */
    static String differences(List<Divergence.LeafChange> leaves) {
        List<Divergence.LeafChange> causes = leaves.stream()
                .filter(leaf -> !leaf.path().equals("/Summary/Checksum"))
                .toList();
        Divergence.LeafChange first = (causes.isEmpty() ? leaves : causes).getFirst();
        return first.line()
                + input(first.input(), first.a(), first.b())
                + (causes.size() > 1 ? ", and " + (causes.size() - 1) + " more" : "");
    }

    /** What follows a difference's line, to tell a value that did not move from one that moved wrongly. */
    public static String input(@Nullable String input, @Nullable String expected, @Nullable String actual) {
        if (input == null) {
            return "";
        }
        String shown = input.length() > LONGEST_VALUE ? input.substring(0, LONGEST_VALUE) + "..." : input;
        // A hidden value, or a frame that is shown by its size, reads the same on every side.
        boolean telling = !Objects.equals(expected, actual);
        return " (input " + shown
                + (telling && input.equals(actual)
                        ? ": did not move"
                        : telling && input.equals(expected) ? ": should not have moved" : "")
                + ")";
    }

    static String some(Collection<String> items) {
        return items.stream().limit(MOST_LISTED).collect(Collectors.joining(", "))
                + (items.size() > MOST_LISTED ? " and " + (items.size() - MOST_LISTED) + " more" : "");
    }

    /** Two counted attempts of one build from one input that do not agree, where no chain says which is right. */
    static Conclusion unstable(Attempt first, Attempt second, SaveComparer comparer, String advice) {
        return unstable(
                first,
                second,
                comparer,
                " The diff is from the first to the second, and neither is known to be right." + advice,
                Divergence.of(second, first.played().save(), comparer));
    }

    static Conclusion unstable(
            Attempt first, Attempt second, SaveComparer comparer, String advice, Divergence divergence) {
        String how = comparer.compare(first, second) instanceof SaveComparer.RelabellingRefused refused
                ? " They differ only in the ids of new fleets, but " + refused.why() + "."
                : advice;
        return Conclusion.of(
                Verdict.UNSTABLE,
                "turn " + first.job().turn() + ": one build gave two different states from one input." + how,
                divergence);
    }
}
