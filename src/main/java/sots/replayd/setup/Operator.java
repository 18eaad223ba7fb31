package sots.replayd.setup;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import sots.replayd.screen.Offset;
import sots.replayd.screen.Point;
import sots.replayd.store.Refusal;

/**
 * The exchange with the person at the dashboard during an attended calibration: one open question, its answer, and
 * Back.
 */
public final class Operator {
    private int asked;
    private Offset window = Offset.NONE;
    private @Nullable Question question;
    private @Nullable Point answer;
    private @Nullable String backTo;
    private @Nullable String goingBack;
    private @Nullable String doing;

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

    /**
     * @param backTo the screen whose click Back would ask for again
     * @param doing why there is no question just now, if that needs saying
     */
    public record Prompt(
            @Nullable Question question,
            @Nullable String backTo,
            @Nullable String doing) {}

    public synchronized Prompt state() {
        return new Prompt(question, backTo, doing);
    }

    /** The number keeps a late or a doubled answer from confirming the next screen. */
    public synchronized void confirm(int number, Point click) {
        if (question == null || question.number() != number) {
            throw new Refusal("question " + number + " is no longer open");
        }
        answer = click.plus(window.reversed());
        question = null;
        doing = "Checking that click.";
    }

    public synchronized void back() {
        if (backTo == null) {
            throw new Refusal("there is no click to take back just now");
        }
        goingBack = backTo;
        backTo = null;
        question = null;
    }

    synchronized void windowIsAt(Offset offset) {
        window = offset;
    }

    synchronized void ask(
            String screen, String button, @Nullable Point click, boolean seenBefore, @Nullable String problem) {
        question =
                new Question(++asked, screen, button, click == null ? null : click.plus(window), seenBefore, problem);
        answer = null;
        doing = null;
    }

    /** Adds to the open question, which keeps its number. */
    synchronized void warn(String problem) {
        Question open = question;
        if (open != null) {
            question =
                    new Question(open.number(), open.screen(), open.button(), open.click(), open.seenBefore(), problem);
        }
    }

    synchronized void tell(String what) {
        doing = what;
        backTo = null;
    }

    synchronized void offerBack(@Nullable String screen) {
        backTo = screen;
    }

    synchronized Optional<Point> takeAnswer() {
        Optional<Point> taken = Optional.ofNullable(answer);
        answer = null;
        return taken;
    }

    synchronized Optional<String> takeBack() {
        Optional<String> taken = Optional.ofNullable(goingBack);
        goingBack = null;
        return taken;
    }

    synchronized void dismiss() {
        question = null;
        answer = null;
        doing = null;
    }
}
