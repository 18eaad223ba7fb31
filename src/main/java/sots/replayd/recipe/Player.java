package sots.replayd.recipe;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import sots.replayd.lab.ClickHelper;
import sots.replayd.lab.LabSettings;
import sots.replayd.lab.Lease;
import sots.replayd.lab.SettledFile;
import sots.replayd.lab.Vm;
import sots.replayd.screen.Picture;
import sots.replayd.screen.Point;
import sots.replayd.waiting.Look;
import sots.replayd.waiting.Stopwatch;
import sots.replayd.waiting.TimedOut;

/** Plays a recipe in one game process. Each click follows a fresh picture of the screen that it is meant for. */
public final class Player {
    /** Listing processes, and a picture while waiting for a file, cost more than they tell: once in so many looks. */
    private static final int LOOKS_PER_PROCESS_CHECK = 50;

    private static final int LOOKS_PER_GLANCE = 10;

    private final Vm vm;
    private final Lease lease;
    private final ClickHelper helper;
    private final Recipe recipe;
    private final Eyes eyes;
    private final Audience audience;
    private final Pointer pointer;

    /** Where one game process was last clicked. It outlasts a Player, which has one attempt's references. */
    public static final class Pointer {
        private @Nullable Point at;
        private String onScreen = "";
    }

    public Player(
            Vm vm, Lease lease, ClickHelper helper, Recipe recipe, Eyes eyes, Audience audience, Pointer pointer) {
        this.vm = vm;
        this.lease = lease;
        this.helper = helper;
        this.recipe = recipe;
        this.eyes = eyes;
        this.audience = audience;
        this.pointer = pointer;
    }

    public void play(Recipe.Phase phase) {
        recipe.steps(phase).forEach(step -> play(step, step.click() != null));
    }

    /** Waits for what the phase's first step waits for, and clicks nothing. */
    public void awaitStartOf(Recipe.Phase phase) {
        play(recipe.steps(phase).get(0), false);
    }

    private void play(Step step, boolean click) {
        audience.step(step.name(), step.awaits() == Step.Awaits.SCREEN ? step.subject() : null);
        try {
            switch (step.awaits()) {
                case PROCESS -> lease.launched(awaitProcess(step));
                case FILE -> awaitFile(step);
                case SCREEN -> {
                    Picture picture = awaitScreen(step);
                    if (click) {
                        click(step.subject(), eyes.clickOn(step.subject()), picture);
                    }
                }
            }
        } catch (TimedOut e) {
            throw diagnose(step, String.valueOf(e.getMessage()));
        }
    }

    /** The whole of a long deadline is for a task that is still at work. */
    private Set<Integer> awaitProcess(Step step) {
        LabSettings.Game game = vm.settings().game();
        Stopwatch watch = new Stopwatch();
        return vm.waiter().until(game.executable() + " to start", deadline(step), () -> {
            boolean over =
                    watch.past(vm.settings().deadlines().menu()) && !vm.tools().taskRunning(game.task());
            Set<Integer> running = vm.gameProcesses();
            if (running.isEmpty() && over) {
                throw new StepFailed(
                        step,
                        StepFailed.Sign.NO_PROCESS,
                        false,
                        game.executable() + " did not start, or ended at once, and the task " + game.task()
                                + " is not running; a user must be logged on at the console");
            }
            return running.isEmpty() ? Look.notYet("no such process came") : Look.met(running);
        });
    }

    private void awaitFile(Step step) {
        SettledFile file = new SettledFile(vm, vm.settings().game().saves().resolve(step.subject()));
        Stopwatch glance = new Stopwatch();
        whileAlive(step, deadline(step), () -> {
            if (glance.lap(looks(LOOKS_PER_GLANCE))) {
                answeredDialog(picture());
            }
            return file.get();
        });
    }

    private Picture awaitScreen(Step step) {
        Deque<Picture> previous = new ArrayDeque<>();
        AtomicInteger escapes = new AtomicInteger(step.escapes());
        return whileAlive(step, eyes.patience(deadline(step)), () -> {
            Picture picture = picture();
            // Dialogs first: the screen behind one may still look right.
            if (answeredDialog(picture)) {
                return Look.notYet("dialogs kept coming");
            }
            Look<Picture> look = eyes.look(step, picture, pointer.at);
            Picture before = previous.poll();
            previous.add(picture);
            // A picture that moves, and is not the one we want, is a video.
            if (look instanceof Look.NotYet && escapes.get() > 0 && before != null && !before.sameAs(picture)) {
                escapes.decrementAndGet();
                vm.qm().sendKey("esc");
            }
            return look;
        });
    }

    private <T> T whileAlive(Step step, Duration deadline, Supplier<Look<T>> condition) {
        Stopwatch check = new Stopwatch();
        // The waiter knows a wait by its name, and main-menu comes much sooner after a quit than after a launch.
        return vm.waiter().until(step.subject() + " (" + step.name() + ")", deadline, () -> {
            Look<T> look = condition.get();
            if (look instanceof Look.NotYet
                    && check.lap(looks(LOOKS_PER_PROCESS_CHECK))
                    && vm.gameProcesses().isEmpty()) {
                throw new StepFailed(
                        step, StepFailed.Sign.NO_PROCESS, false, "the game died while we waited for " + step.subject());
            }
            return look;
        });
    }

    private boolean answeredDialog(Picture picture) {
        Map<String, Point> answers = eyes.answers();
        if (answers.isEmpty()) {
            return false;
        }
        Optional<String> dialog = eyes.recognise(picture, pointer.at).stream()
                .filter(answers::containsKey)
                .findFirst();
        dialog.ifPresent(name -> {
            click(name, requireNonNull(answers.get(name)), picture);
            // Never a second click on a guess: it would land on whatever the dialog covered.
            vm.waiter()
                    .until(
                            name + " to close",
                            vm.settings().deadlines().menu(),
                            () -> Look.when(
                                    !eyes.recognise(picture(), pointer.at).contains(name), "it stayed open"));
        });
        return dialog.isPresent();
    }

    private void click(String screen, Point point, Picture picture) {
        lease.confirm();
        helper.click(point);
        pointer.at = point;
        pointer.onScreen = screen;
        audience.clicked(screen, picture);
        vm.waiter().pause(vm.settings().pace().afterClick());
    }

    private StepFailed diagnose(Step step, String problem) {
        if (step.awaits() == Step.Awaits.PROCESS || vm.gameProcesses().isEmpty()) {
            return new StepFailed(step, StepFailed.Sign.NO_PROCESS, false, problem + "; the game is not running");
        }
        Picture first = picture();
        vm.waiter().pause(looks(LOOKS_PER_GLANCE));
        Picture second = picture();
        List<String> shown = eyes.recognise(second, pointer.at);
        // A game that still draws the screen that we clicked on has not hung: it never got the click.
        boolean clickLost = shown.contains(pointer.onScreen) && !first.sameAs(second);
        boolean stuck = step.within() != Step.Within.MENU && !clickLost;
        return new StepFailed(
                step,
                stuck ? StepFailed.Sign.STUCK : StepFailed.Sign.ELSEWHERE,
                !shown.contains(pointer.onScreen) && (shown.isEmpty() || stuck),
                problem + (clickLost ? "; the click on " + pointer.onScreen + " had no effect" : ""));
    }

    private Picture picture() {
        Picture picture = vm.qm().screendump();
        audience.saw(picture);
        return picture;
    }

    private Duration deadline(Step step) {
        return step.within().of(vm.settings().deadlines());
    }

    private Duration looks(int count) {
        return vm.settings().pace().look().multipliedBy(count);
    }
}
