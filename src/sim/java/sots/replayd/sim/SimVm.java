package sots.replayd.sim;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Stream;
import sots.replayd.sim.disk.Disk;
import sots.replayd.sim.disk.Sharing;
import sots.replayd.sim.disk.WindowsSftp;
import sots.replayd.sim.display.Widget;
import sots.replayd.sim.ssh.Endpoint;
import sots.replayd.sim.ssh.Keys;

/** One simulated Windows guest. Its public methods are for tests: a daemon sees it through SSH and {@code qm}. */
public final class SimVm {
    private static final String POWERSHELL = "powershell.exe -NoProfile -File C:\\SOTS\\ui\\";
    private static final int LAUNCH_CMD_MILLIS = 50;

    private final GuestContext machine;
    private final Desktop desktop;
    private final Endpoint ssh;
    private final List<ScheduledTask> tasks = new ArrayList<>();
    private final List<ScheduledTask> startedAtLogon = new ArrayList<>();
    private final AtomicBoolean monitorError = new AtomicBoolean();
    private volatile boolean powered;
    private boolean reachable = true;

    SimVm(int id, Path folder, SimSettings settings, Keys keys, Allowance allowance, GameActivity activity)
            throws IOException {
        Install.ifMissing(folder);
        var disk = new Disk(folder);
        var thread = Executors.newSingleThreadScheduledExecutor(GuestContext.threads("sim-vm" + id));
        machine = new GuestContext(
                settings, disk, new Faults(id, settings, allowance, activity), activity, thread, this::strikeOutside);
        desktop = new Desktop(machine);
        registerTasks(settings, new SimClickHelper(machine, desktop));
        var files = new WindowsSftp(disk, settings.has(Quirk.STAT_LAGS));
        ssh = new Endpoint(keys, "re", new WindowsShell(machine, desktop, tasks), files);
        setPowered(true);
    }

    /** The folder that holds drive C:. */
    public Path disk() {
        return machine.disk().root();
    }

    /** Makes the fault hit the next {@code times} attempts of the End Turn that writes {@code turn}, without a cap. */
    public void strike(Fault fault, int turn, int times) {
        machine.faults().order(fault, turn, times);
    }

    public Duration busy() {
        return machine.activity().busy();
    }

    /** While it runs, Windows ignores a start of it. */
    boolean oneShotHelperRunning() {
        return tasks.stream()
                .anyMatch(task -> task.name().equals("SOTSUI")
                        && task.running()
                        && machine.settings().helper() != HelperKind.WATCHING);
    }

    public int launches() {
        return machine.activity().launches();
    }

    public int turnsPlayed() {
        return machine.activity().turns();
    }

    public Map<Fault, Integer> struck() {
        return machine.activity().struck();
    }

    public boolean gameRunning() {
        return desktop.game().isPresent();
    }

    /** Whether the game shows that text, and waits for a click. */
    public boolean shows(String text) {
        return waitsForInput() && widgets().anyMatch(widget -> widget.text().equals(text));
    }

    /** Whether the game's window is 3 pixels to the right and 20 down. */
    public boolean windowIsShifted() {
        return desktop.game()
                .flatMap(SimGame::window)
                .filter(window -> window.top() > 0)
                .isPresent();
    }

    public boolean waitsForInput() {
        return widgets().anyMatch(widget -> widget.action() != null);
    }

    private Stream<Widget> widgets() {
        return desktop.game().stream().flatMap(game -> game.view().widgets().stream());
    }

    public void startGame() {
        desktop.startGame();
    }

    public void stopGame() {
        machine.now(() -> desktop.game().ifPresent(game -> game.exit(true)));
    }

    /** Opens a file as a virus scanner does, so that it can be read but not replaced. */
    public AutoCloseable holdOpen(String path) throws IOException {
        return machine.disk().open(machine.disk().find(path), Sharing.DOWNLOAD);
    }

    /** How often a file could not be opened or renamed because it was open. */
    public int refusals() {
        return machine.disk().refusals();
    }

    /** Makes drive C: so small that it has this many bytes free. */
    public void leaveFree(long bytes) throws IOException {
        machine.disk().leaveFree(bytes);
    }

    /** Each SFTP request waits for {@code gate}, which is given an object that stands for its connection. */
    public void beforeEachSftpRequest(Consumer<Object> gate) {
        ssh.beforeEachRequest(gate);
    }

    /** From now on the screen is black whatever is pressed, as that of a guest that has been suspended. */
    public void blackOut() {
        desktop.blackOut();
    }

    /** With nobody logged on, Windows refuses every task. */
    public void setLoggedOn(boolean loggedOn) {
        desktop.setLoggedOn(loggedOn);
    }

    /** False drops and refuses SSH connections. The game runs on. */
    public synchronized void setReachable(boolean reachable) {
        this.reachable = reachable;
        ssh.setReachable(reachable && powered);
    }

    /** False pulls the plug: every program ends where it is. */
    public synchronized void setPowered(boolean powered) {
        this.powered = powered;
        ssh.setReachable(reachable && powered);
        if (powered) {
            startedAtLogon.forEach(ScheduledTask::start);
        } else {
            tasks.forEach(ScheduledTask::end);
            machine.now(() -> desktop.game().ifPresent(game -> game.exit(false)));
        }
    }

    boolean powered() {
        return powered;
    }

    Desktop desktop() {
        return desktop;
    }

    Endpoint ssh() {
        return ssh;
    }

    boolean takeMonitorError() {
        return monitorError.getAndSet(false);
    }

    void close() throws IOException {
        setPowered(false);
        machine.thread().shutdownNow();
        ssh.close();
    }

    private void registerTasks(SimSettings settings, SimClickHelper helper) {
        tasks.add(new ScheduledTask("SOTS", "C:\\SOTS\\launch.cmd", () -> {
            settings.sleep(LAUNCH_CMD_MILLIS);
            startGame();
        }));
        tasks.add(new ScheduledTask(
                "SOTSUI",
                POWERSHELL + "click_helper.ps1",
                settings.helper() == HelperKind.WATCHING ? helper::watching : helper::oneShot));
        if (settings.helper() == HelperKind.BUNDLED) {
            startedAtLogon.add(new ScheduledTask("SOTSUI-replayd", POWERSHELL + "replayd_helper.ps1", helper::bundled));
            tasks.addAll(startedAtLogon);
        }
    }

    private void strikeOutside(Fault fault) {
        switch (fault) {
            case SSH_DROP -> ssh.drop();
            case SSH_STALL -> ssh.stall();
            case MONITOR_ERROR -> monitorError.set(true);
            default -> throw new IllegalArgumentException(fault + " strikes inside the game");
        }
    }
}
