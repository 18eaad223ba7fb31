package sots.replayd.lab;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import sots.replayd.save.BadSave;
import sots.replayd.save.SaveReader;
import sots.replayd.store.Sha;
import sots.replayd.waiting.Look;
import sots.replayd.waiting.TimedOut;

/** Undoes a journal. It can be cut short at any step and run again. */
final class Restore {
    private final Vm vm;
    private final GuestFiles files;
    private final Journal journal;
    private final List<Journal.Entry> entries;
    private final Consumer<String> notes;
    /** Whether the run that wrote the journal is still in charge. */
    private final boolean live;
    /** Whether we know that nobody has played since the journal's last entry. */
    private boolean undisturbed;

    Restore(Vm vm, Journal journal, List<Journal.Entry> entries, boolean live, Consumer<String> notes) {
        this.vm = vm;
        this.journal = journal;
        this.entries = entries;
        this.live = live;
        this.notes = notes;
        undisturbed = live;
        files = vm.files();
    }

    /** False, with no file touched, while a game that is not ours is running. */
    boolean run() {
        long lastWork =
                files.stat(journal.file()).map(GuestFiles.Stat::modified).orElse(0L);
        if (entries.size() > 1 && !stopGame()) {
            return false;
        }
        all(Journal.TaskStarted.class).map(Journal.TaskStarted::task).distinct().forEach(vm.tools()::endTask);
        if (all(Journal.Cleared.class).findAny().isEmpty()) {
            removeOurFiles(lastWork);
            journal.append(new Journal.Cleared());
        }
        // Newest first: of two files that had one name, the newer gets it back.
        List<Journal.Moved> moves = new ArrayList<>(all(Journal.Moved.class).toList());
        Collections.reverse(moves);
        moves.forEach(this::putBack);
        files.delete(journal.folder().resolve("upload"));
        files.delete(journal.file());
        files.deleteEmptyFolder(journal.folder());
        return true;
    }

    boolean stopGame() {
        Journal.Entry launch = entries.stream()
                .filter(entry -> entry instanceof Journal.Launching
                        || entry instanceof Journal.Launched
                        || entry instanceof Journal.GameStopped)
                .reduce((earlier, later) -> later)
                .orElse(null);
        Set<Integer> running = launch instanceof Journal.Launching ? processesOnceStarted() : vm.gameProcesses();
        Set<Integer> ours = new HashSet<>(running);
        if (launch instanceof Journal.Launched launched) {
            ours.retainAll(launched.pids());
        } else if (!(launch instanceof Journal.Launching && (undisturbed || ourDllIsInPlace()))) {
            ours.clear();
        }
        undisturbed |= !ours.isEmpty() || launch instanceof Journal.GameStopped;
        ours.forEach(vm.tools()::kill);
        if (!ours.isEmpty()) {
            try {
                vm.waiter()
                        .until(
                                "the game to end",
                                vm.settings().deadlines().menu(),
                                () -> Look.when(
                                        Collections.disjoint(vm.gameProcesses(), ours), "taskkill did not end it"));
            } catch (TimedOut e) {
                throw new LabFault(LabFault.Kind.PASSING, String.valueOf(e.getMessage()), e);
            }
        }
        if (running.size() > ours.size()) {
            return false;
        }
        if (undisturbed && launch != null && !(launch instanceof Journal.GameStopped)) {
            // The task may outlive the game by a moment, and Windows would drop the next start.
            vm.tools().endTask(vm.settings().game().task());
            journal.append(new Journal.GameStopped());
        }
        return true;
    }

    /** A task starts after `schtasks` has returned, so a game may be on its way. */
    private Set<Integer> processesOnceStarted() {
        try {
            return vm.waiter().until("the game to appear", Duration.ofSeconds(1), () -> {
                Set<Integer> running = vm.gameProcesses();
                return running.isEmpty() ? Look.notYet("it did not") : Look.met(running);
            });
        } catch (TimedOut neverStarted) {
            return Set.of();
        }
    }

    /** A launch whose process we never saw: the game that runs now is taken for it unless someone has been at work. */
    private boolean ourDllIsInPlace() {
        GuestPath dll = vm.settings().game().dll();
        long launchedAt =
                files.stat(journal.file()).map(GuestFiles.Stat::modified).orElse(0L);
        return hasJournalledHash(dll)
                && guestClock() - launchedAt
                        <= vm.settings().deadlines().launch().toSeconds();
    }

    private long guestClock() {
        GuestPath probe = journal.folder().resolve("upload");
        files.write(probe, new byte[] {0});
        return files.stat(probe).map(GuestFiles.Stat::modified).orElse(0L);
    }

    private void removeOurFiles(long lastWork) {
        Map<String, Journal.Claimed> claims = new LinkedHashMap<>();
        all(Journal.Claimed.class)
                .forEach(claim -> claims.putIfAbsent(claim.path().key(), claim));
        for (Journal.Claimed claim : claims.values()) {
            Optional<GuestFiles.Stat> stat = files.stat(claim.path());
            if (stat.isEmpty() || stat.get().folder()) {
                continue;
            }
            if (ours(claim, stat.get().modified() - lastWork)) {
                files.delete(claim.path());
            } else if (all(Journal.Moved.class)
                    .noneMatch(move -> move.from().key().equals(claim.path().key()))) {
                notes.accept("VM " + vm.id() + ": " + claim.path() + " is left in place, as it may be someone's work");
            }
        }
    }

    private boolean ours(Journal.Claimed claim, long secondsAfterLastWork) {
        return switch (claim.proof()) {
            case NAME -> true;
            case HASH -> hasJournalledHash(claim.path());
            case SMALL_CLICK -> new String(content(claim.path()), US_ASCII).matches("fg\r\nclick \\d+ \\d+\r\n");
            case GAME ->
                live
                        || (undisturbed
                                && secondsAfterLastWork
                                        <= vm.settings()
                                                .deadlines()
                                                .turn()
                                                .plus(vm.settings().deadlines().launch())
                                                .toSeconds()
                                && (!claim.path().name().endsWith(".sav") || ofOurTurn(content(claim.path()))));
        };
    }

    private boolean hasJournalledHash(GuestPath path) {
        Sha found = Sha.of(content(path));
        return all(Journal.Claimed.class)
                .anyMatch(claim -> claim.path().key().equals(path.key()) && found.equals(claim.content()));
    }

    /** An autosave of the turn that we played last, or of a doubled one; or one that the game was killed while writing. */
    private boolean ofOurTurn(byte[] save) {
        try {
            int turn = SaveReader.standard().read("autosave", save).turn();
            return all(Journal.Playing.class)
                    .reduce((earlier, later) -> later)
                    .filter(last -> Math.abs(turn - last.turn()) <= 1)
                    .isPresent();
        } catch (BadSave torn) {
            return save.length == 0 || SaveReader.isGzip(save);
        }
    }

    private void putBack(Journal.Moved move) {
        if (!files.exists(move.to()) || files.move(move.to(), move.from())) {
            return;
        }
        for (int copy = 1; ; copy++) {
            GuestPath beside = move.from().plus(".before-replayd" + (copy == 1 ? "" : "-" + copy));
            if (files.move(move.to(), beside)) {
                notes.accept("VM " + vm.id() + ": someone has put a newer " + move.from()
                        + " in place; it is untouched, and the older one is kept as " + beside.name());
                return;
            }
        }
    }

    private byte[] content(GuestPath path) {
        return files.read(path).orElse(new byte[0]);
    }

    private <T> Stream<T> all(Class<T> type) {
        return entries.stream().filter(type::isInstance).map(type::cast);
    }
}
