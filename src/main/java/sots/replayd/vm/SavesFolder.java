package sots.replayd.vm;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import sots.replayd.lab.GuestPath;
import sots.replayd.lab.LabFault;
import sots.replayd.lab.guest.SettledFile;
import sots.replayd.lab.guest.Vm;
import sots.replayd.lab.lease.Lease;
import sots.replayd.lab.ssh.SftpFiles;
import sots.replayd.save.BadSave;
import sots.replayd.save.Save;
import sots.replayd.save.SaveReader;
import sots.replayd.waiting.Look;
import sots.replayd.waiting.TimedOut;

/** The guest's {@code SavedGames}: what goes in before a turn, and what may be believed of what comes out. */
final class SavesFolder {
    /** The input always has this name, so that its row in the list of saves looks the same. */
    private static final String INPUT = "replayd.sav";

    private static final String POST_TURN = "(Autosave).sav";
    private static final String PRE_TURN = "(Autosave EndTurn).sav";
    private static final List<String> AUTOSAVES = List.of(POST_TURN, PRE_TURN, "(Autosave Backup).sav");

    private final Vm vm;
    private final Lease lease;
    private final GuestPath folder;

    /** A save that is whole and has its coverage proved. */
    static final class Pulled {
        final byte[] bytes;
        final Save save;

        private Pulled(byte[] bytes, Save save) {
            this.bytes = bytes;
            this.save = save;
        }
    }

    record Autosaves(Pulled preTurn, Pulled postTurn, List<Optional<SftpFiles.Stat>> stats) {}

    SavesFolder(Vm vm, Lease lease) {
        this.vm = vm;
        this.lease = lease;
        folder = vm.settings().game().saves();
    }

    void holdOnly(byte[] input) {
        lease.empty(folder, Set.of());
        AUTOSAVES.forEach(name -> lease.clearForGame(folder.resolve(name)));
        // The game may autosave as soon as it has loaded, and only its turn shows an autosave to be ours.
        lease.willPlay(SaveReader.standard().readWithoutAudit(INPUT, input).turn() + 1);
        lease.install(folder.resolve(INPUT), input);
    }

    /** Runs are byte-identical, so an autosave that an earlier one left would pass every later check. */
    void expectAutosavesOf(int turn) {
        lease.empty(folder, Set.of(INPUT));
        lease.willPlay(turn);
    }

    Autosaves pull(int turn, SaveReader reader) {
        List<Optional<SftpFiles.Stat>> stats = stats();
        Pulled postTurn = pull(POST_TURN, turn, reader);
        return new Autosaves(pull(PRE_TURN, turn - 1, reader), postTurn, stats);
    }

    boolean hasPreTurnSave() {
        return vm.files().exists(folder.resolve(PRE_TURN));
    }

    /**
     * A second End Turn may finish after the pull. Its saves are harmless, but its hook calls would count as ours. A
     * file that has come or changed is only a reason to look: the game may write its backup at any time.
     */
    void checkStillOf(Autosaves pulled, SaveReader reader) {
        if (stats().equals(pulled.stats())) {
            return;
        }
        try {
            pull(pulled.postTurn().save.turn(), reader);
        } catch (NotThisTurn e) {
            throw new NotThisTurn(
                    "End Turn was pressed twice, or the autosaves were changed after the turn: " + e.getMessage());
        }
    }

    private List<Optional<SftpFiles.Stat>> stats() {
        return AUTOSAVES.stream()
                .map(name -> vm.files().stat(folder.resolve(name)))
                .toList();
    }

    private Pulled pull(String name, int turn, SaveReader reader) {
        GuestPath path = folder.resolve(name);
        // The recipe has waited for the file to settle. After a bad download it must settle again.
        AtomicReference<Optional<SettledFile>> unsettled = new AtomicReference<>(Optional.empty());
        AtomicReference<String> problem = new AtomicReference<>("it was not there");
        Pulled pulled;
        try {
            pulled = vm.waiter()
                    .until("a whole " + name, vm.settings().deadlines().menu(), () -> {
                        if (requireNonNull(unsettled.get())
                                .map(file -> file.get() instanceof Look.Met)
                                .orElse(true)) {
                            try {
                                return Look.met(download(path, reader));
                            } catch (BadSave | NotThisTurn e) {
                                problem.set(String.valueOf(e.getMessage()));
                                unsettled.set(Optional.of(new SettledFile(vm, path)));
                            }
                        }
                        return Look.notYet(String.valueOf(problem.get()));
                    });
        } catch (TimedOut e) {
            throw new NotThisTurn(String.valueOf(e.getMessage()));
        }
        if (pulled.save.turn() != turn) {
            throw new NotThisTurn(name + " has Summary.Turn " + pulled.save.turn() + ", and should have " + turn);
        }
        return pulled;
    }

    private Pulled download(GuestPath path, SaveReader reader) {
        byte[] bytes;
        try {
            bytes = vm.files().read(path).orElseThrow(() -> new NotThisTurn("it was not there"));
        } catch (LabFault e) {
            throw e.severity() == LabFault.Severity.FILE_BUSY ? new NotThisTurn(String.valueOf(e.getMessage())) : e;
        }
        // The reader takes an inflated save too, but one of those may have been cut between two frames.
        if (!SaveReader.isGzip(bytes)) {
            throw new NotThisTurn(path.name() + " is not a gzip stream");
        }
        Save save = reader.read(path.name(), bytes);
        var _ = save.turn();
        return new Pulled(bytes, save);
    }
}
