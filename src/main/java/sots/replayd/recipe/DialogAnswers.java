package sots.replayd.recipe;

import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import sots.replayd.screen.Picture;
import sots.replayd.screen.Screens;

/** Answers the taught dialogs that come during one step. */
final class DialogAnswers {
    /** One dialog after that many is taken for one that its answer does not close. */
    private static final int MOST_IN_A_ROW = 20;

    private static final int MOST = 100;

    enum Handling {
        NONE,
        SHOWING,
        ANSWERED,
        ANSWERED_AGAIN
    }

    private final Player.Context context;
    private final GameWindow window;
    private final Hold hold;
    private int answered;
    private int inARow;
    private @Nullable String showing;

    DialogAnswers(Player.Context context) {
        this.context = context;
        window = context.window();
        hold = new Hold(context.vm().settings().pace().settle());
    }

    Handling answer(Picture picture) {
        Screens.Dialog dialog = context.recognizer()
                .stored()
                .dialogIn(picture, window.viewpoint(), context.recipe().interruptions())
                .orElse(null);
        String before = showing;
        showing = dialog == null ? null : dialog.name();
        if (!Objects.equals(before, showing)) {
            hold.reset();
            inARow = 0;
        }
        if (dialog == null) {
            return Handling.NONE;
        }
        if (!hold.over(dialog.match(), Duration.ZERO)
                || mayBeClosing(dialog)
                || inARow == MOST_IN_A_ROW
                || answered == MOST) {
            return Handling.SHOWING;
        }
        if (inARow == 0) {
            // Before the click: from then on the latest picture is out of date, and nobody should teach on it.
            context.listener().needsHelp(null);
        }
        window.clickAnswer(dialog.name(), dialog.click(), context.recognizer().parksPointer());
        context.listener().clicked(dialog.name(), picture);
        context.recognizer().answeredDialog();
        hold.reset();
        answered++;
        return inARow++ == 0 ? Handling.ANSWERED : Handling.ANSWERED_AGAIN;
    }

    /** A dialog that is still there when the game has had its time is the next of its kind, or never got the click. */
    private boolean mayBeClosing(Screens.Dialog dialog) {
        Duration time = context.pacing().response().multipliedBy(window.moving() ? 1 : Pacing.RESPONSES_IF_FROZEN);
        return window.lastAnswer()
                .filter(last ->
                        last.screen().equals(dialog.name()) && !last.since().past(time))
                .isPresent();
    }

    boolean any() {
        return answered > 0;
    }

    String inWords() {
        return "the dialog " + showing + " was showing"
                + (inARow > 0 ? ", after " + inARow + " answer(s) in a row" : "");
    }
}
