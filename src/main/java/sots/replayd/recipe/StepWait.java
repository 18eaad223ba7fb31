package sots.replayd.recipe;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import sots.replayd.lab.guest.SettledFile;
import sots.replayd.lab.guest.Vm;
import sots.replayd.lab.ssh.SftpFiles;
import sots.replayd.screen.NewLettering;
import sots.replayd.screen.Picture;
import sots.replayd.waiting.Look;
import sots.replayd.waiting.Stopwatch;
import sots.replayd.waiting.TimedOut;
import sots.replayd.waiting.Waiter;

/** The wait of one step. Meanwhile it answers dialogs, repeats a harmless click, and asks for help when it is overdue. */
final class StepWait {
    /**
     * Listing processes is slow, and so is a picture while waiting for a file. Each is done once in this many looks.
     */
    private static final int LOOKS_PER_PROCESS_CHECK = 50;

    private static final int LOOKS_PER_GLANCE = 10;
    private static final int MOST_REPEATS = 4;

    private final RecipePlayer.Context context;
    private final Vm vm;
    private final GameWindow window;
    private final ScreenRecognizer recognizer;
    private final Pacing pacing;
    private final Step step;
    private final DialogAnswers dialogs;
    private final StepDiagnosis diagnosis;
    private final Stopwatch sinceProgress = new Stopwatch();
    private final Stopwatch processCheck = new Stopwatch();
    private final Stopwatch overdueCheck = new Stopwatch();
    private final Stopwatch repeatCheck = new Stopwatch();
    private DialogAnswers.Handling dialog = DialogAnswers.Handling.NONE;
    private boolean overdue;
    private boolean woken;
    private int repeats;

    StepWait(RecipePlayer.Context context, Step step) {
        this.context = context;
        this.step = step;
        vm = context.vm();
        window = context.window();
        recognizer = context.recognizer();
        pacing = context.pacing();
        dialogs = new DialogAnswers(context);
        diagnosis = new StepDiagnosis(context, step);
    }

    void forFile() {
        SettledFile file = new SettledFile(vm, vm.settings().game().saves().resolve(step.subject()));
        Stopwatch glance = new Stopwatch();
        until(Duration.ZERO, () -> {
            if (glance.lap(looks(LOOKS_PER_GLANCE)) || dialog != DialogAnswers.Handling.NONE) {
                lookPastDialogs().ifPresent(picture -> recognizer.glanced(step, picture, window.viewpoint()));
                if (diagnosis.clickIsLost()) {
                    throw fail(waited() + "it was not there");
                }
            }
            Look<SftpFiles.Stat> look = file.get();
            return look instanceof Look.NotYet && dialog != DialogAnswers.Handling.NONE
                    ? Look.notYet(dialogs.inWords())
                    : look;
        });
    }

    /** @param delay how long the screen must have been showing */
    ScreenRecognizer.Showing forScreen(Duration delay) {
        ClickDelay clickDelay = new ClickDelay(vm.settings().pace().settle());
        IntroSkipper intros = new IntroSkipper(vm, window, step.escapes());
        return until(recognizer.timeToLearn(step).plus(delay), () -> {
            // Dialogs first: the screen behind one may still look right.
            Picture picture = lookPastDialogs().orElse(null);
            if (picture == null) {
                clickDelay.reset();
                return Look.notYet(dialogs.inWords());
            }
            ScreenRecognizer.Recognition recognition = recognizer.look(step, picture, window.viewpoint());
            if (recognition instanceof ScreenRecognizer.Showing showing) {
                return clickDelay.over(showing.match(), delay)
                        ? Look.met(showing)
                        : Look.soon(step.subject() + " had only just come");
            }
            // An animated background may dim a button for a moment. That does not restart the delay.
            if (delay.isZero() || !recognition.match().lettered()) {
                clickDelay.reset();
            }
            repeatClick(picture);
            if (recognition instanceof ScreenRecognizer.Settling settling) {
                intros.skip(true);
                return Look.soon(settling.saw());
            }
            String saw = ((ScreenRecognizer.NotShowing) recognition).saw();
            boolean fadingIn = step.escapes() > 0 && recognition.match().lettered();
            return intros.skip(fadingIn) ? Look.soon(saw) : Look.notYet(saw);
        });
    }

    /** Each answered dialog starts the deadline again. */
    private <T> T until(Duration extraTime, Supplier<Look<T>> condition) {
        Duration deadline = step.within().of(vm.settings().deadlines()).plus(extraTime);
        Optional<T> found = Optional.empty();
        try {
            while (found.isEmpty()) {
                found = vm.waiter().until(name(), deadline, () -> lookOnce(condition));
            }
        } catch (TimedOut e) {
            throw fail(String.valueOf(e.getMessage()));
        } finally {
            context.listener().needsHelp(null);
        }
        if (!dialogs.any() && repeats == 0 && !overdue) {
            pacing.took(step, sinceProgress.elapsed());
        }
        return found.get();
    }

    private <T> Look<Optional<T>> lookOnce(Supplier<Look<T>> condition) {
        Look<T> look = condition.get();
        if (!(look instanceof Look.NotYet<T> notYet)) {
            return Look.met(Optional.of(((Look.Met<T>) look).value()));
        }
        if (dialog == DialogAnswers.Handling.ANSWERED || dialog == DialogAnswers.Handling.ANSWERED_AGAIN) {
            return Look.met(Optional.empty());
        }
        if (processCheck.lap(looks(LOOKS_PER_PROCESS_CHECK))
                && vm.gameProcesses().isEmpty()) {
            throw new StepFailed(
                    step, StepFailed.Symptom.NO_PROCESS, false, "the game died while we waited for " + step.subject());
        }
        if (recognizer.asking()) {
            sinceProgress.restart();
        } else if (!notYet.soon()
                && sinceProgress.past(pacing.overdueAfter(step))
                && !window.scene().isEmpty()) {
            whenOverdue(notYet.saw());
        }
        return new Look.NotYet<>(notYet.saw(), notYet.soon());
    }

    /** Empty while a dialog is in the way. */
    private Optional<Picture> lookPastDialogs() {
        Picture picture = window.look();
        context.listener().saw(picture);
        dialog = dialogs.answer(picture);
        if (dialog == DialogAnswers.Handling.ANSWERED) {
            sinceProgress.restart();
            repeats = 0;
            overdue = false;
        }
        diagnosis.saw(picture, dialog != DialogAnswers.Handling.NONE);
        return dialog == DialogAnswers.Handling.NONE ? Optional.of(picture) : Optional.empty();
    }

    /**
     * Repeats a harmless click that seems lost. If new lettering has appeared, which may be the next screen, it does so
     * only once the step is overdue.
     */
    private void repeatClick(Picture picture) {
        GameWindow.SentClick last = window.lastStep().orElse(null);
        Duration time = pacing.responseAt(step)
                .multipliedBy(window.stoppedDrawing() ? Pacing.RESPONSES_IF_FROZEN + repeats : Math.max(1, repeats));
        if (last == null
                || !context.recipe().clickOn(last.screen()).harmless()
                || repeats == MOST_REPEATS
                || !last.since().past(time)
                || !window.lastAnswer().stream()
                        .allMatch(answer -> answer.since().past(time))
                || !repeatCheck.lap(time.dividedBy(10))) {
            return;
        }
        recognizer
                .again(last.screen(), picture, window.viewpoint())
                .filter(_ -> overdue
                        || NewLettering.of(window.scene(), List.of(last.picture()))
                                .isEmpty())
                .ifPresent(showing -> {
                    repeats++;
                    context.click(last.visit(), showing, picture);
                });
    }

    private void whenOverdue(String saw) {
        // The display may only be asleep, so wake it once before calling for help.
        if (window.latest().isBlack() && !woken) {
            woken = true;
            vm.qm().wakeDisplay();
            return;
        }
        boolean first = !overdue;
        if (first) {
            overdue = true;
            context.listener()
                    .needsHelp("\"" + step.name() + "\" has taken far longer than usual (" + saw
                            + "). If a dialog is waiting, teach it on the run's page of the dashboard");
        }
        if (!overdueCheck.lap(pacing.response()) && !first) {
            return;
        }
        if (window.scene().getFirst().isBlack()) {
            vm.qm().wakeDisplay();
        } else if (dialog == DialogAnswers.Handling.NONE && diagnosis.stuckAsBefore()) {
            throw fail(waited() + saw + "; an earlier attempt was stuck on the same picture");
        }
        if (first && (step.awaits() == Step.Awaits.SCREEN || !window.moving())) {
            window.raise();
        }
    }

    private StepFailed fail(String problem) {
        if (repeats > 0) {
            pacing.repeatedInVain();
        }
        return diagnosis.of(problem, repeats > 0);
    }

    /**
     * The waiter remembers times by this name. It includes the step, as main-menu comes sooner after a quit than after
     * a launch.
     */
    private String name() {
        return step.subject() + " (" + step.name() + ")";
    }

    private String waited() {
        return "waited " + Waiter.inWords(sinceProgress.elapsed()) + " for " + name() + "; ";
    }

    private Duration looks(int count) {
        return vm.settings().pace().look().multipliedBy(count);
    }
}
