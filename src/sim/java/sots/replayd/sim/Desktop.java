package sots.replayd.sim;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import sots.replayd.sim.display.Display;
import sots.replayd.sim.display.Window;

/** The logged-on session of a guest: its screen, its input, and the game if one runs. */
final class Desktop {
    private final GuestContext machine;
    private final Display display;
    private volatile @Nullable SimGame game;
    private volatile boolean loggedOn = true;
    private volatile boolean helpersConsole;
    private volatile boolean blackedOut;
    private volatile long lastInput;
    private int lastPid = 4100;

    Desktop(GuestContext machine) {
        SimSettings settings = machine.settings();
        this.machine = machine;
        this.display = new Display(settings.has(Quirk.BIG_DESKTOP), settings.style(), !settings.has(Quirk.NO_POINTER));
        lastInput = System.nanoTime() - idleNanos();
    }

    /** The game, for as long as Windows lists it. */
    Optional<SimGame> game() {
        return Optional.ofNullable(game).filter(SimGame::listed);
    }

    /** A second copy of the game ends at once, even if the first is already dying. */
    void startGame() {
        machine.now(() -> {
            if (game().isEmpty()) {
                lastPid += 52;
                var started = new SimGame(machine, lastPid);
                game = started;
                started.start();
            }
        });
    }

    boolean focusGame() {
        Optional<SimGame> running = game();
        running.ifPresent(found -> found.setFocus(true));
        return running.isPresent();
    }

    void loseFocus() {
        game().ifPresent(running -> running.setFocus(false));
    }

    void move(int x, int y) {
        if (!asleep()) {
            lastInput = System.nanoTime();
        }
        display.movePointer(x, y);
    }

    void click(int x, int y) {
        game().ifPresent(running -> running.click(x, y));
    }

    void blackOut() {
        blackedOut = true;
    }

    boolean loggedOn() {
        return loggedOn;
    }

    void setLoggedOn(boolean loggedOn) {
        this.loggedOn = loggedOn;
    }

    void showHelpersConsole(boolean shown) {
        helpersConsole = shown;
    }

    /** Only a key wakes the display. */
    void key(String key) {
        lastInput = System.nanoTime();
        if (key.equals("esc")) {
            game().ifPresent(SimGame::escape);
        }
    }

    void dump(Path file) throws IOException {
        Optional<Window> window = game().flatMap(SimGame::window);
        if (blackedOut || asleep()) {
            display.dumpAsleep(file);
        } else {
            // Until the game has a window, the console that launched it is in view.
            display.dump(window, helpersConsole || (game().isPresent() && window.isEmpty()), file);
        }
    }

    private boolean asleep() {
        return machine.settings().has(Trait.SLEEPING_DISPLAY) && System.nanoTime() - lastInput >= idleNanos();
    }

    private long idleNanos() {
        return machine.settings().time(600_000, 15_000).toNanos();
    }
}
