package sots.replayd.run;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import sots.replayd.store.Refusal;

/**
 * Who asks for a run, and how it is to be queued.
 *
 * @param maxWait how long the run may go without a VM before it gives up
 * @param next whether it goes to the head of the queue
 */
public record Submission(
        @Nullable String label,
        @Nullable String owner,
        @Nullable Duration maxWait,
        boolean next) {
    private static final int LONGEST_LINE = 200;

    public Submission {
        if (label != null && !isOneLine(label)) {
            throw new Refusal("a label is one line of up to " + LONGEST_LINE + " characters");
        }
        owner = owner == null ? null : checkedName(owner);
    }

    /** The name of whoever owns a run or a hold. */
    public static String checkedName(String name) {
        if (name.isBlank() || !isOneLine(name)) {
            throw new Refusal("a name is one line of 1 to " + LONGEST_LINE + " characters");
        }
        return name.strip();
    }

    private static boolean isOneLine(String text) {
        return text.length() <= LONGEST_LINE && text.chars().noneMatch(Character::isISOControl);
    }
}
