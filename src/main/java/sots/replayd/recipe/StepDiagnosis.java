package sots.replayd.recipe;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import sots.replayd.lab.LabSettings;
import sots.replayd.lab.guest.Vm;
import sots.replayd.screen.LearnedScreen;
import sots.replayd.screen.Match;
import sots.replayd.screen.NewLettering;
import sots.replayd.screen.Picture;
import sots.replayd.screen.Region;
import sots.replayd.screen.Screens;
import sots.replayd.waiting.Stopwatch;

/**
 * Works out why a step's wait failed. The game counts as hung only if its picture is frozen and shows nothing that an
 * ordinary turn does not. A moving or an unknown picture is never blamed on the build.
 */
final class StepDiagnosis {
    /** Enough boxes to tell two dialogs apart. */
    private static final int BOXES_COMPARED = 12;

    /** A crashed game draws nothing, but Windows' error dialog may still change this share of the picture. */
    private static final double ERROR_REPORT_SHARE = 0.02;

    private final RecipePlayer.Context context;
    private final GameWindow window;
    private final Step step;
    private final Stopwatch onClickedScreen = new Stopwatch();
    private boolean clickedScreenLeft;
    private @Nullable List<Picture> passing;
    private @Nullable List<Picture> stuckBefore;

    StepDiagnosis(RecipePlayer.Context context, Step step) {
        this.context = context;
        this.step = step;
        window = context.window();
    }

    /**
     * Notes whether the screen that was clicked has gone. Looks just after the click are ignored, as the button may be
     * pressed or lit.
     */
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

    /**
     * Whether that screen is still there. The map also counts with End Turn lit by the pointer, as it is after a turn.
     */
    private boolean stillShows(String screen, Picture picture) {
        return find(screen, picture).found()
                || (context.recipe().screenBeforeTurn().equals(screen)
                        && find(context.recipe().screenAfterTurn(), picture).found());
    }

    /** Whether the End Turn click clearly had no effect, so that the turn's long deadline need not be waited out. */
    boolean clickIsLost() {
        return onClickedScreen.lap(context.vm().settings().deadlines().menu())
                && window.lastStep()
                        .filter(click -> context.pacing().mayCallClickLostEarly(click.visit()))
                        .isPresent()
                && !context.turnHasBegun().getAsBoolean()
                && newLettering().isEmpty();
    }

    /** Whether the picture has unknown lettering, on which an earlier attempt was also stuck at this step. */
    boolean stuckAsBefore() {
        if (stuckBefore == null) {
            stuckBefore = context.stuckBefore().apply(step.name());
        }
        if (stuckBefore.isEmpty()) {
            return false;
        }
        List<LearnedScreen> boxes = newLettering().stream()
                .limit(BOXES_COMPARED)
                .map(box -> LearnedScreen.from(window.scene().getFirst(), List.of(box)))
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
            return new StepFailed(step, StepFailed.Symptom.NO_PROCESS, false, problem + "; the game is not running");
        }
        Picture picture = window.look();
        saw(picture, false);
        if (window.shareChanged() < ERROR_REPORT_SHARE && window.hasErrorReport()) {
            return new StepFailed(
                    step, StepFailed.Symptom.NO_PROCESS, false, problem + "; Windows Error Reporting holds the game");
        }
        if (picture.isBlack()) {
            return new StepFailed(step, StepFailed.Symptom.ELSEWHERE, true, problem + "; the screen is black");
        }
        if (hasHung()) {
            return new StepFailed(step, StepFailed.Symptom.STUCK, false, problem + "; the picture is frozen");
        }
        boolean familiar = newLettering().isEmpty();
        Optional<GameWindow.SentClick> unanswered = clickedScreenStayed();
        unanswered.ifPresent(click -> context.pacing().lostClick(click.visit()));
        List<String> shown = shown(picture);
        String seen = !familiar
                ? "something is showing that has not been taught"
                : unanswered
                        .map(click -> "the click on " + click.screen() + " had no effect")
                        .orElse(
                                shown.isEmpty()
                                        ? "no known screen is showing"
                                        : "it shows " + String.join(" and ", shown));
        // A dialog that came before the click does not count as new lettering, but several lost clicks suggest one.
        boolean blocked = repeated && unanswered.isPresent();
        return new StepFailed(
                step,
                StepFailed.Symptom.ELSEWHERE,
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

    /** Whether the load or the turn has started. Without this check, a lost click would look like a hang. */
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

    /**
     * Whether the frozen picture has only known lettering. A frozen animation can look like lettering, so new lettering
     * must be clearly stronger than what the animation gave before.
     */
    private boolean looksOrdinary() {
        List<Picture> known = known();
        long motion = window.lastStep()
                .map(GameWindow.SentClick::momentBefore)
                .map(before -> NewLettering.strength(before, known))
                .orElse(0L);
        Picture frozen = window.scene().getFirst();
        return NewLettering.strength(frozen, List.of()) > 0 && NewLettering.strength(frozen, known) <= motion * 3 / 2;
    }

    /** The last click, if its screen has been there at every look since, and no turn has begun. */
    private Optional<GameWindow.SentClick> clickedScreenStayed() {
        return window.lastStep()
                .filter(click -> !clickedScreenLeft
                        && context.recipe().stepAfterClickOn(click.screen()).equals(step)
                        && !(step.awaits() == Step.Awaits.FILE
                                && context.turnHasBegun().getAsBoolean()));
    }

    private List<Region> newLettering() {
        return NewLettering.of(window.scene(), known());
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
