package sots.replayd.recipe;

import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import sots.replayd.screen.Picture;
import sots.replayd.screen.Screens;

/** Answers the taught dialogs that come during one step. */
final class DialogAnswers {
    /** After this many answers in a row to one dialog, we conclude that the answer does not close it. */
    private static final int MOST_IN_A_ROW = 20;

    private static final int MOST = 100;

    enum Handling {
        NONE,
        SHOWING,
        ANSWERED,
        ANSWERED_AGAIN
    }

    private final RecipePlayer.Context context;
    private final GameWindow window;
    private final ClickDelay clickDelay;
    private int answered;
    private int inARow;
    private @Nullable String showing;

    DialogAnswers(RecipePlayer.Context context) {
        this.context = context;
        window = context.window();
        clickDelay = new ClickDelay(context.vm().settings().pace().settle());
    }

    Handling answer(Picture picture) {
        Screens.Dialog dialog = context.recognizer()
                .stored()
                .dialogIn(picture, window.viewpoint(), context.recipe().interruptions())
                .orElse(null);
        String before = showing;
        showing = dialog == null ? null : dialog.name();
        if (!Objects.equals(before, showing)) {
            clickDelay.reset();
            inARow = 0;
        }
        if (dialog == null) {
            return Handling.NONE;
        }
        if (!clickDelay.over(dialog.match(), Duration.ZERO)
                || mayBeClosing(dialog)
                || inARow == MOST_IN_A_ROW
                || answered == MOST) {
            return Handling.SHOWING;
        }
        if (inARow == 0) {
            // Withdraw the call for help before the click, so that nobody teaches on an outdated picture.
            context.listener().needsHelp(null);
        }
        window.clickAnswer(dialog.name(), dialog.click(), context.recognizer().parksPointer());
        context.listener().clicked(dialog.name(), picture);
        context.recognizer().answeredDialog();
        clickDelay.reset();
        answered++;
        return inARow++ == 0 ? Handling.ANSWERED : Handling.ANSWERED_AGAIN;
    }

    /**
     * Whether we answered this dialog so recently that it may still close. After that, it is a new one or the click was
     * lost.
     */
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
