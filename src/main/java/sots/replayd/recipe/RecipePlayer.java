package sots.replayd.recipe;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import sots.replayd.lab.LabSettings;
import sots.replayd.lab.guest.Vm;
import sots.replayd.lab.lease.Lease;
import sots.replayd.screen.Picture;
import sots.replayd.waiting.Look;
import sots.replayd.waiting.Stopwatch;
import sots.replayd.waiting.TimedOut;

/** Plays a recipe in one game process. Each click follows a fresh picture of the screen that it is meant for. */
public final class RecipePlayer {
    private final Context context;
    private final Vm vm;
    private final GameWindow window;
    private final ScreenRecognizer recognizer;

    /**
     * What the steps of one attempt work with.
     *
     * @param stuckBefore by a step's name, the unknown pictures on which earlier attempts at this turn were stuck
     * @param turnHasBegun whether the game has written its save from just before End Turn
     */
    public record Context(
            Vm vm,
            Lease lease,
            Recipe recipe,
            GameWindow window,
            Pacing pacing,
            ScreenRecognizer recognizer,
            StepListener listener,
            Function<String, List<Picture>> stuckBefore,
            BooleanSupplier turnHasBegun) {
        void click(Pacing.ScreenVisit visit, ScreenRecognizer.Showing showing, Picture picture) {
            window.clickStep(visit, showing.click(), recognizer.parksPointer());
            pacing.clicked(visit);
            recognizer.clicked(visit.screen());
            listener.clicked(visit.screen(), picture);
        }
    }

    public RecipePlayer(Context context) {
        this.context = context;
        vm = context.vm();
        window = context.window();
        recognizer = context.recognizer();
    }

    public void play(Recipe.Phase phase) {
        play(phase, step -> {});
    }

    public void play(Recipe.Phase phase, Consumer<Step> beforeClick) {
        for (Step step : context.recipe().steps(phase)) {
            boolean clicks = step.click() != null;
            await(step, clicks).ifPresent(showing -> {
                beforeClick.accept(step);
                context.click(window.visitTo(step.subject()), showing, window.latest());
            });
        }
    }

    /** Waits for what the phase's first step waits for, and clicks nothing. */
    public void awaitStartOf(Recipe.Phase phase) {
        await(context.recipe().steps(phase).getFirst(), false);
    }

    /** Waits for the step, and returns the screen to click on if it has a click. */
    private Optional<ScreenRecognizer.Showing> await(Step step, boolean clicks) {
        context.listener().step(step.name(), step.awaits() == Step.Awaits.SCREEN ? step.subject() : null);
        ScreenRecognizer.Showing showing = null;
        switch (step.awaits()) {
            case PROCESS -> context.lease().launched(awaitProcess(step));
            case FILE -> new StepWait(context, step).forFile();
            case SCREEN -> {
                showing = new StepWait(context, step)
                        .forScreen(clicks ? context.pacing().delayOn(window.visitTo(step.subject())) : Duration.ZERO);
                window.foundAt(showing.match().offset());
            }
        }
        recognizer.stepEnded(step);
        return Optional.ofNullable(clicks ? showing : null);
    }

    /** Waits for the game's process. It waits past the menu deadline only while the launch task is still running. */
    private Set<Integer> awaitProcess(Step step) {
        LabSettings.Game game = vm.settings().game();
        LabSettings.Deadlines deadlines = vm.settings().deadlines();
        Stopwatch watch = new Stopwatch();
        try {
            return vm.waiter()
                    .until(game.executable() + " to start", step.within().of(deadlines), () -> {
                        boolean over =
                                watch.past(deadlines.menu()) && !vm.tools().taskRunning(game.task());
                        Set<Integer> running = vm.gameProcesses();
                        if (running.isEmpty() && over) {
                            vm.tools().requireNotRefused(game.task());
                            throw new StepFailed(
                                    step,
                                    StepFailed.Symptom.NO_PROCESS,
                                    false,
                                    game.executable() + " did not start, or ended at once, and the task " + game.task()
                                            + " is not running; a user must be logged on at the console");
                        }
                        return running.isEmpty() ? Look.notYet("no such process came") : Look.met(running);
                    });
        } catch (TimedOut e) {
            throw new StepFailed(
                    step, StepFailed.Symptom.NO_PROCESS, false, e.getMessage() + "; the game is not running");
        }
    }
}
