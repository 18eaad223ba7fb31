package sots.replayd.recipe;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import sots.replayd.lab.LabSettings;
import sots.replayd.lab.guest.Vm;
import sots.replayd.screen.Learned;
import sots.replayd.screen.Match;
import sots.replayd.screen.Novelty;
import sots.replayd.screen.Picture;
import sots.replayd.screen.Region;
import sots.replayd.screen.Screens;
import sots.replayd.waiting.Stopwatch;

/**
 * Says why a step's wait came to nothing. The game has hung only if its picture is frozen and holds nothing that an
 * ordinary turn does not show: a picture that moves, or one that is unknown, is never held against the build.
 */
final class StepDiagnosis {
    /** Enough boxes to tell two dialogs apart. */
    private static final int BOXES_COMPARED = 12;

    /** A crashed game draws nothing, but the dialog of Windows over it may. */
    private static final double ERROR_REPORT_SHARE = 0.02;

    private final Player.Context context;
    private final GameWindow window;
    private final Step step;
    private final Stopwatch onClickedScreen = new Stopwatch();
    private boolean clickedScreenLeft;
    private @Nullable List<Picture> passing;
    private @Nullable List<Picture> stuckBefore;

    StepDiagnosis(Player.Context context, Step step) {
        this.context = context;
        this.step = step;
        window = context.window();
    }

    /** Looks straight after the click are left out, as the button may be pressed or lit in them. */
    void saw(Picture picture, boolean dialog) {
        boolean elsewhere = dialog
                || window.lastStep()
                        .filter(click ->
                                click.since().past(context.pacing().response()) && !stillShows(click.screen(), picture))
                        .isPresent();
        if (elsewhere) {
            clickedScreenLeft = true;
            onClickedScreen.restart();
        }
    }

    /** A pointer that was not parked may light End Turn up, and the map after the turn was learned in that state. */
    private boolean stillShows(String screen, Picture picture) {
        return find(screen, picture).found()
                || (context.recipe().screenBeforeTurn().equals(screen)
                        && find(context.recipe().screenAfterTurn(), picture).found());
    }

    /** Whether End Turn is so surely lost, or was swallowed by a dialog, that a long deadline need not be waited out. */
    boolean clickIsLost() {
        return onClickedScreen.lap(context.vm().settings().deadlines().menu())
                && window.lastStep()
                        .filter(click -> context.pacing().mayCallClickLostEarly(click.approach()))
                        .isPresent()
                && !context.turnHasBegun().getAsBoolean()
                && novelty().isEmpty();
    }

    /** Whether the picture has unknown lettering, and an earlier attempt waited out this step on the same. */
    boolean stuckAsBefore() {
        if (stuckBefore == null) {
            stuckBefore = context.stuckBefore().apply(step.name());
        }
        if (stuckBefore.isEmpty()) {
            return false;
        }
        List<Learned> boxes = novelty().stream()
                .limit(BOXES_COMPARED)
                .map(box -> Learned.from(window.scene().get(0), List.of(box)))
                .toList();
        return !boxes.isEmpty()
                && stuckBefore.stream()
                        .mapToLong(before -> boxes.stream()
                                .filter(box -> box.find(before).lettered())
                                .count())
                        .anyMatch(same -> same >= 0.75 * boxes.size());
    }

    /** @param repeated whether the last click was made more than once */
    StepFailed of(String problem, boolean repeated) {
        Vm vm = context.vm();
        if (vm.gameProcesses().isEmpty()) {
            return new StepFailed(step, StepFailed.Sign.NO_PROCESS, false, problem + "; the game is not running");
        }
        Picture picture = window.look();
        saw(picture, false);
        if (window.shareChanged() < ERROR_REPORT_SHARE && window.hasErrorReport()) {
            return new StepFailed(
                    step, StepFailed.Sign.NO_PROCESS, false, problem + "; Windows Error Reporting holds the game");
        }
        if (picture.isBlack()) {
            return new StepFailed(step, StepFailed.Sign.ELSEWHERE, true, problem + "; the screen is black");
        }
        if (hasHung()) {
            return new StepFailed(step, StepFailed.Sign.STUCK, false, problem + "; the picture is frozen");
        }
        boolean familiar = novelty().isEmpty();
        Optional<GameWindow.SentClick> unanswered = clickedScreenStayed();
        unanswered.ifPresent(click -> context.pacing().lostClick(click.approach()));
        List<String> shown = shown(picture);
        String seen = !familiar
                ? "something is showing that has not been taught"
                : unanswered
                        .map(click -> "the click on " + click.screen() + " had no effect")
                        .orElse(
                                shown.isEmpty()
                                        ? "no known screen is showing"
                                        : "it shows " + String.join(" and ", shown));
        // A dialog that was there before the click is nothing new, but one click after another is not lost by chance.
        boolean blocked = repeated && unanswered.isPresent();
        return new StepFailed(
                step,
                StepFailed.Sign.ELSEWHERE,
                !familiar || shown.isEmpty() || blocked,
                problem + "; " + seen + (blocked && familiar ? ", nor had another; a dialog may be in the way" : ""));
    }

    private boolean hasHung() {
        LabSettings.Deadlines deadlines = context.vm().settings().deadlines();
        Duration frozen = Collections.min(List.of(step.within().of(deadlines), deadlines.menu()))
                .dividedBy(4);
        if (step.within() == Step.Within.MENU || !window.frozenFor(frozen) || !workHasBegun() || !looksOrdinary()) {
            return false;
        }
        // Many games stop while they do not have the focus.
        window.raise();
        context.vm().waiter().pause(context.pacing().response());
        window.look();
        return window.frozenFor(frozen);
    }

    /** A game that never got the click looks just like one that hung on it. */
    private boolean workHasBegun() {
        if (step.awaits() == Step.Awaits.FILE) {
            return context.turnHasBegun().getAsBoolean();
        }
        return window.lastStep()
                .filter(click ->
                        !context.recipe().stepAfterClickOn(click.screen()).equals(step)
                                || !find(click.screen(), window.latest()).lettered())
                .isPresent();
    }

    /** A moving texture passes for lettering once it is frozen, so what is new must stand out from such motion. */
    private boolean looksOrdinary() {
        List<Picture> known = known();
        long motion = window.lastStep()
                .map(GameWindow.SentClick::momentBefore)
                .map(before -> Novelty.strength(before, known))
                .orElse(0L);
        Picture frozen = window.scene().get(0);
        return Novelty.strength(frozen, List.of()) > 0 && Novelty.strength(frozen, known) <= motion * 3 / 2;
    }

    /** The last click, if its screen has been there at every look since, and no turn has begun. */
    private Optional<GameWindow.SentClick> clickedScreenStayed() {
        return window.lastStep()
                .filter(click -> !clickedScreenLeft
                        && context.recipe().stepAfterClickOn(click.screen()).equals(step)
                        && !(step.awaits() == Step.Awaits.FILE
                                && context.turnHasBegun().getAsBoolean()));
    }

    private List<Region> novelty() {
        return Novelty.of(window.scene(), known());
    }

    private List<Picture> known() {
        Screens stored = context.recognizer().stored();
        if (passing == null) {
            passing = stored.passing();
        }
        List<Picture> known = new ArrayList<>(passing);
        window.lastStep().ifPresent(click -> known.add(click.picture()));
        shown(window.latest()).forEach(screen -> known.addAll(stored.pictures(screen)));
        return known;
    }

    private List<String> shown(Picture picture) {
        return context.recipe().screens().stream()
                .filter(screen -> find(screen, picture).found())
                .toList();
    }

    private Match find(String screen, Picture picture) {
        return context.recognizer().find(screen, picture, window.viewpoint());
    }
}
