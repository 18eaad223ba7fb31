package sots.replayd.sim;

import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import sots.replayd.save.Save;
import sots.replayd.save.SaveWriter;
import sots.replayd.sim.GuestContext.GuestAction;
import sots.replayd.sim.disk.Disk;
import sots.replayd.sim.disk.Sharing;
import sots.replayd.sim.rules.Rules;
import sots.replayd.sim.shim.Bug;
import sots.replayd.sim.shim.SimShim;

/** A loaded save: End Turn, the autosaves, and the faults that strike them. */
final class LoadedSave {
    private static final int TURN_MILLIS = 5000;
    private static final int WRITE_MILLIS = 200;
    private static final int ANY_AMOUNT = 1_000_000;

    private final GuestContext machine;
    private final SimSettings settings;
    private final Faults faults;
    private final SimGame game;
    private final int loadedTurn;
    private final int loadNumber;
    private Save state;
    private int turnAtStake;
    private boolean staleAutosave;
    private List<Bug> leftByLoad = List.of();

    LoadedSave(GuestContext machine, SimGame game, Save file) {
        this.machine = machine;
        this.settings = machine.settings();
        this.faults = machine.faults();
        this.game = game;
        this.state = Rules.load(file);
        this.loadedTurn = file.turn();
        this.loadNumber = game.countLoad();
        this.turnAtStake = file.turn() + 1;
    }

    Save state() {
        return state;
    }

    /** The turn for which End Turn was last pressed, or is about to be for the first time. */
    int turnAtStake() {
        return turnAtStake;
    }

    void stake(int turn) {
        turnAtStake = turn;
    }

    /** Ends the load. What a bug writes meanwhile is kept out of the state, so that no save shows it before the turn. */
    void loaded(GuestAction done) throws IOException {
        Optional<SimShim> shim = game.shim();
        leftByLoad = shim.isPresent() ? shim.get().load(state) : List.of();
        if (leftByLoad.stream().anyMatch(Bug::crash)) {
            game.crash();
        } else if (leftByLoad.stream().anyMatch(Bug::hang)) {
            game.hang();
        } else {
            leaveStaleAutosaves();
            done.run();
        }
    }

    /** The stale autosaves are those of another run of this very turn, so they pass every check of their contents. */
    private void leaveStaleAutosaves() throws IOException {
        staleAutosave = faults.strikes(Fault.STALE_AUTOSAVE, turnAtStake);
        if (staleAutosave) {
            Save other = Rules.spend(Rules.play(state, Rules.STOCK_CONTROL_WORD, 0), faults.roll(ANY_AMOUNT));
            machine.disk().write(SavedGames.PRE_TURN, SaveWriter.gzip(state));
            machine.disk().write(SavedGames.POST_TURN, SaveWriter.gzip(other));
        }
    }

    void endTurn(GuestAction done) throws IOException {
        int turn = state.turn() + 1;
        stake(turn);
        if (faults.strikes(Fault.STRAY_CLICK, turn)) {
            state = Rules.spend(state, faults.roll(ANY_AMOUNT));
        }
        GuestAction finish = () -> {
            faults.played(turn);
            done.run();
        };
        play(faults.strikes(Fault.DOUBLE_END_TURN, turn) ? () -> play(finish) : finish);
    }

    private void play(GuestAction done) throws IOException {
        long started = System.nanoTime();
        try {
            machine.disk().write(SavedGames.PRE_TURN, SaveWriter.gzip(state));
        } catch (IOException inUse) {
            // The game does not complain of an autosave that it could not write.
        }
        Optional<SimShim> shim = game.shim();
        List<Bug> bugs = new ArrayList<>(leftByLoad);
        if (shim.isPresent()) {
            bugs.addAll(shim.get().playTurn(state, turnsSinceLoad(), leftByLoad));
        }
        leftByLoad = List.of();
        if (bugs.stream().anyMatch(Bug::crash) || faults.strikes(Fault.CRASH, turnAtStake)) {
            if (shim.isPresent() && faults.roll(2) == 1) {
                shim.get().cutTrace();
            }
            game.crash();
        } else if (bugs.stream().anyMatch(Bug::hang)) {
            game.hang();
        } else if (bugs.stream().noneMatch(Bug::neverEnds)) {
            state = next(shim.map(SimShim::controlWord).orElse(Rules.STOCK_CONTROL_WORD), bugs);
            machine.activity().turnPlayed();
            byte[] file = SaveWriter.gzip(state);
            Duration left = settings.time(TURN_MILLIS - WRITE_MILLIS).minusNanos(System.nanoTime() - started);
            game.after(left, () -> autosave(file, bugs.stream().anyMatch(Bug::crashAfterSave) ? game::crash : done));
        }
    }

    private int turnsSinceLoad() {
        return state.turn() - loadedTurn;
    }

    private Save next(int controlWord, List<Bug> bugs) {
        Save next = Rules.play(state, controlWord, game.fleetOrder(turnAtStake));
        next = settings.loadEffects().applyTo(next, loadNumber, turnsSinceLoad());
        for (Bug bug : bugs) {
            next = bug.applyTo(next);
        }
        return faults.strikes(Fault.NOISY_TURN, turnAtStake) ? Rules.spend(next, faults.roll(ANY_AMOUNT)) : next;
    }

    private void autosave(byte[] file, GuestAction done) throws IOException {
        boolean locked = faults.strikes(Fault.LOCKED_FILE, turnAtStake);
        boolean torn = faults.strikes(Fault.TORN_SAVE, turnAtStake);
        Optional<Disk.Handle> opened = openAutosave(locked ? Sharing.EXCLUSIVE : Sharing.SHARED_WRITE);
        if (opened.isEmpty()) {
            game.after(settings.time(WRITE_MILLIS), done);
            return;
        }
        Disk.Handle out = opened.get();
        game.hold(out);
        out.append(Arrays.copyOf(file, file.length / 2));
        game.after(settings.time(WRITE_MILLIS), () -> {
            if (!torn) {
                out.append(Arrays.copyOfRange(file, file.length / 2, file.length));
            }
            if (locked) {
                game.after(settings.time(5000, 1000), () -> game.release(out));
            } else {
                game.release(out);
            }
            if (settings.has(Trait.EARLY_BACKUP)) {
                game.after(settings.time(600, 60), () -> backUp(file));
            }
            done.run();
        });
    }

    private void backUp(byte[] file) {
        try {
            machine.disk().write(SavedGames.BACKUP, file);
        } catch (IOException inUse) {
            // The game does not complain of a backup that it could not write.
        }
    }

    /** Empty if the old autosave is in the way: a stale one that nobody removed, or one that is being downloaded. */
    private Optional<Disk.Handle> openAutosave(Sharing sharing) {
        Disk disk = machine.disk();
        try {
            if (staleAutosave && Files.exists(disk.find(SavedGames.POST_TURN))) {
                return Optional.empty();
            }
            new SavedGames(disk).rotate();
            return Optional.of(disk.create(SavedGames.POST_TURN, sharing));
        } catch (IOException inUse) {
            return Optional.empty();
        } finally {
            staleAutosave = false;
        }
    }
}
