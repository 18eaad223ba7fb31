package sots.replayd.sim;

import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import sots.replayd.sim.GameActivity.Activity;
import sots.replayd.sim.GuestContext.GuestAction;
import sots.replayd.sim.disk.Disk;
import sots.replayd.sim.disk.Sharing;
import sots.replayd.sim.display.View;
import sots.replayd.sim.display.Widget;
import sots.replayd.sim.display.Window;
import sots.replayd.sim.shim.SimShim;

/** One process of the game: its life, its open files and its input. Its work is done on the machine's thread. */
final class SimGame {
    private static final System.Logger LOG = System.getLogger(SimGame.class.getName());

    private final GuestContext machine;
    private final int pid;
    private final Menus menus;
    private final Set<Disk.Handle> openFiles = new HashSet<>();
    private Optional<SimShim> shim = Optional.empty();
    private int fleetOrder;
    private int loads;
    private final boolean shifted;
    private volatile Shown shown = new Shown(View.BLACK, View.BLACK, 0);
    private volatile boolean windowOpen;
    private volatile long hungSince;
    private volatile long unfocusedSince;
    private volatile boolean errorReport;
    private volatile boolean focus = true;
    private volatile boolean responding = true;
    private volatile boolean listed = true;

    private record Shown(View view, View before, long since) {}

    SimGame(GuestContext machine, int pid) {
        this.machine = machine;
        this.pid = pid;
        this.menus = new Menus(machine, this);
        this.shifted =
                machine.settings().has(Trait.SHIFTED_WINDOW) && machine.faults().roll(2) == 1;
    }

    int pid() {
        return pid;
    }

    boolean listed() {
        return listed;
    }

    View view() {
        return shown.view();
    }

    Optional<Window> window() {
        Shown now = shown;
        boolean paused = !focus && machine.settings().has(Trait.PAUSES_UNFOCUSED);
        long drawn = !responding ? hungSince : paused ? unfocusedSince : System.nanoTime();
        return windowOpen
                ? Optional.of(new Window(now.view(), now.before(), now.since(), drawn, left(), top()))
                : Optional.empty();
    }

    void openWindow() {
        windowOpen = true;
    }

    /** Whether Windows Error Reporting holds the crashed process. */
    boolean heldByErrorReport() {
        return errorReport;
    }

    private int left() {
        return shifted ? 3 : 0;
    }

    private int top() {
        return shifted ? 20 : 0;
    }

    Optional<SimShim> shim() {
        return shim;
    }

    void setFocus(boolean focus) {
        if (this.focus && !focus) {
            unfocusedSince = System.nanoTime();
        }
        this.focus = focus;
    }

    /** 0 until the fault has struck this process, and from then on the same. */
    int fleetOrder(int turn) {
        if (machine.faults().strikes(Fault.FLEET_ORDER, turn) && fleetOrder == 0) {
            fleetOrder = machine.faults().roll(1000);
        }
        return fleetOrder;
    }

    /** Counts a load, and says how many this process has now made. */
    int countLoad() {
        return ++loads;
    }

    void start() {
        machine.activity().begin(Activity.LAUNCH);
        guarded(() -> {
            byte[] executable = image(Install.EXECUTABLE);
            Sharing trace = machine.settings().has(Quirk.TRACE_LOCKED) ? Sharing.EXCLUSIVE : Sharing.SHARED_WRITE;
            shim = SimShim.attach(machine.disk(), image("binkw32.dll"), executable, trace, this::hold);
            if (shim.filter(SimShim::failsToStart).isPresent()) {
                crash();
            } else {
                menus.launch();
            }
        });
    }

    void click(int x, int y) {
        if (focus) {
            after(Duration.ZERO, () -> receive(x - left(), y - top()));
        }
    }

    void escape() {
        after(Duration.ZERO, menus::escape);
    }

    /** Returns before the process is gone. Without force, a game that does not respond takes no notice. */
    void kill(boolean force) {
        boolean orderly = !force && responding;
        if (force || orderly) {
            stopResponding();
            machine.later(machine.settings().time(1000, 30), () -> exit(orderly));
        }
    }

    /** Shows a screen that waits for input. It takes none while a button of it is fading in. */
    void show(View next) {
        Duration fade = machine.settings().style().fade();
        if (fade.isZero()
                || next.widgets().stream().allMatch(widget -> widget.action() == null || view().has(widget))) {
            machine.activity().begin(Activity.IDLE);
            draw(next);
            return;
        }
        animate(next);
        Shown fading = shown;
        after(fade, () -> {
            if (shown.equals(fading)) {
                show(next);
            }
        });
    }

    /** Shows a screen that takes no input, while the game works. */
    void busy(Activity work, View meanwhile) {
        machine.activity().begin(work);
        animate(meanwhile);
    }

    /** Changes the picture in the middle of some work. */
    void animate(View next) {
        draw(next.inert());
    }

    private void draw(View next) {
        shown = new Shown(next, view(), System.nanoTime());
    }

    void after(Duration delay, GuestAction step) {
        machine.later(delay, () -> guarded(step));
    }

    void hold(Disk.Handle file) {
        openFiles.add(file);
    }

    void release(Disk.Handle file) {
        openFiles.remove(file);
        file.close();
    }

    /** The picture stays as it is. */
    void hang() {
        stopResponding();
        machine.activity().begin(Activity.IDLE);
    }

    void crash() {
        if (machine.settings().has(Quirk.CRASH_DIALOG)) {
            hang();
            View report = view().with(
                            Widget.panel(512, 384, 420, 140), Widget.text("THE GAME HAS STOPPED WORKING", 512, 384));
            shown = new Shown(report, report, 0);
            errorReport = true;
            openWindow();
        } else {
            exit(false);
        }
    }

    void exit(boolean orderly) {
        if (!listed) {
            return;
        }
        try {
            if (orderly && shim.isPresent()) {
                shim.get().detach();
            }
        } catch (IOException e) {
            LOG.log(System.Logger.Level.WARNING, "the simulated shim could not write its last lines: " + e);
        }
        openFiles.forEach(Disk.Handle::close);
        hang();
        listed = false;
    }

    private void stopResponding() {
        if (responding) {
            hungSince = System.nanoTime();
            responding = false;
        }
    }

    private byte[] image(String name) throws IOException {
        String path = "C:/SOTS/" + name;
        hold(machine.disk().open(machine.disk().find(path), Sharing.IMAGE));
        return machine.disk().read(path);
    }

    private void receive(int x, int y) throws IOException {
        boolean endTurn = view().actionAt(x, y).filter(menus::isEndTurn).isPresent();
        int turn = menus.turnAtStake(endTurn);
        Faults faults = machine.faults();
        for (Fault fault : List.of(Fault.SSH_DROP, Fault.SSH_STALL, Fault.MONITOR_ERROR)) {
            if (faults.strikesClick(fault, turn, endTurn)) {
                machine.outside().accept(fault);
            }
        }
        if (faults.strikesClick(Fault.LOST_FOCUS, turn, endTurn)) {
            setFocus(false);
        } else if (faults.strikesClick(Fault.LATE_CLICK, turn, endTurn)) {
            after(machine.settings().time(5000, 1000).multipliedBy(faults.roll(4)), () -> land(x, y));
        } else if (!faults.strikesClick(Fault.LOST_CLICK, turn, endTurn)) {
            land(x, y);
        }
    }

    private void land(int x, int y) {
        view().actionAt(x, y).ifPresentOrElse(Runnable::run, menus::clickOnNothing);
    }

    /** What the game cannot do, such as start without its DLL, crashes it. */
    private void guarded(GuestAction step) {
        try {
            if (responding) {
                step.run();
            }
        } catch (IOException | RuntimeException e) {
            LOG.log(System.Logger.Level.WARNING, "the simulated game crashed: " + e);
            crash();
        }
    }
}
