package sots.replayd.setup;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import sots.replayd.screen.Point;
import sots.replayd.store.Refusal;

/** The person at the dashboard during an attended calibration: one open question, and its answer. */
public final class Operator {
    private int asked;
    private @Nullable Question question;
    private @Nullable Point answer;

    /**
     * Is this screen showing, and is this where its button is?
     *
     * @param click null if the position is not known yet
     * @param seenBefore whether calibration will go on by itself if the screen looks as it did before
     */
    public record Question(
            int number,
            String screen,
            String button,
            @Nullable Point click,
            boolean seenBefore,
            @Nullable String problem) {}

    public synchronized Optional<Question> question() {
        return Optional.ofNullable(question);
    }

    /** The number keeps a late or a doubled answer from confirming the next screen. */
    public synchronized void confirm(int number, Point click) {
        if (question == null || question.number() != number) {
            throw new Refusal("question " + number + " is no longer open");
        }
        answer = click;
        question = null;
    }

    synchronized void ask(
            String screen, String button, @Nullable Point click, boolean seenBefore, @Nullable String problem) {
        question = new Question(++asked, screen, button, click, seenBefore, problem);
        answer = null;
    }

    synchronized Optional<Point> answer() {
        return Optional.ofNullable(answer);
    }

    synchronized void dismiss() {
        question = null;
        answer = null;
    }
}
