package sots.replayd.lab;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Undoes a journal. It can be cut short at any step and run again. Our DLL is the last file to go and the guest's the
 * first to come back, so that a file that is in use never leaves the game without one.
 */
final class Restore {
    private final Vm vm;
    private final GuestFiles files;
    private final Journal journal;
    private final Entries entries;
    private final boolean live;
    private final Consumer<String> notes;

    /** @param live whether the run that wrote the journal is still in charge */
    Restore(Vm vm, Journal journal, boolean live, Consumer<String> notes) {
        this.vm = vm;
        this.journal = journal;
        this.live = live;
        this.notes = notes;
        files = vm.files();
        entries = journal.read();
    }

    /** False, with no file touched, while a game that is not ours is running. */
    boolean run() {
        long lastWork = journal.lastWritten();
        // A hold has changed nothing, so it can end while someone is playing.
        GameStop.Found game = entries.list().size() > 1
                ? new GameStop(vm, journal, entries).run(live)
                : GameStop.Found.STOPPED_EARLIER;
        if (game == GameStop.Found.ANOTHER_GAME) {
            return false;
        }
        entries.all(Journal.TaskStarted.class)
                .map(Journal.TaskStarted::task)
                .distinct()
                .forEach(vm::endTask);
        if (entries.all(Journal.Cleared.class).findAny().isEmpty()) {
            removeOurFiles(new Ownership(vm, entries, live, game, lastWork));
            journal.append(new Journal.Cleared());
        }
        // Newest first: of two files that had one name, the newer gets it back.
        List<Journal.Moved> moves =
                new ArrayList<>(entries.all(Journal.Moved.class).toList());
        Collections.reverse(moves);
        moves.sort(Comparator.comparing(move -> !isDll(move.from())));
        moves.forEach(this::putBack);
        files.delete(journal.draft());
        files.delete(journal.file());
        files.deleteEmptyFolder(journal.folder());
        return true;
    }

    private void removeOurFiles(Ownership ownership) {
        Map<String, Journal.Claimed> claims = new LinkedHashMap<>();
        entries.all(Journal.Claimed.class)
                .sorted(Comparator.comparing(claim -> isDll(claim.path())))
                .forEach(claim -> claims.putIfAbsent(claim.path().key(), claim));
        for (Journal.Claimed claim : claims.values()) {
            Optional<GuestFiles.Stat> stat = files.stat(claim.path());
            if (stat.isEmpty() || stat.get().folder()) {
                continue;
            }
            if (ownership.ours(claim, stat.get().modified())) {
                files.delete(claim.path());
            } else if (entries.all(Journal.Moved.class)
                    .noneMatch(move -> move.from().sameAs(claim.path()))) {
                notes.accept("VM " + vm.id() + ": " + claim.path() + " is left in place, as it may be someone's work");
            }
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

    private boolean isDll(GuestPath path) {
        return path.sameAs(vm.settings().game().dll());
    }
}
