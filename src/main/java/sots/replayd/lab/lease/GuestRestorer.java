package sots.replayd.lab.lease;

import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import sots.replayd.lab.GuestPath;
import sots.replayd.lab.guest.Vm;
import sots.replayd.lab.ssh.SftpFiles;

/**
 * Puts the guest back as it was before a lease. It can be interrupted at any step and run again. Our DLL is removed
 * last and the guest's is put back first, so that a failure on another file never leaves the game without a DLL.
 */
final class GuestRestorer {
    private final Vm vm;
    private final SftpFiles files;
    private final LeaseFolder folder;
    private final Journal journal;
    private final boolean live;
    private final Consumer<String> notes;

    /** @param live whether the run that wrote the journal is still in charge */
    GuestRestorer(Vm vm, LeaseFolder folder, boolean live, Consumer<String> notes) {
        this.vm = vm;
        this.folder = folder;
        this.live = live;
        this.notes = note -> notes.accept("VM " + vm.id() + ": " + note);
        files = vm.files();
        journal = folder.journal();
    }

    /** False, with none of the game's files touched, while a game that is not ours is running. */
    boolean run() {
        return folder.fenced(this::restore);
    }

    private boolean restore() {
        if (!live) {
            FirstLeaseFormat.convert(vm, folder);
        }
        // On a full disk, this makes some room.
        files.delete(folder.draft());
        boolean cleared = journal.isCleared();
        JournalEntries entries = journal.entries();
        long lastWork = journal.lastWritten();
        List<LeaseFolder.AsideFile> aside = folder.aside();
        // A hold has changed nothing, so it can end while someone is playing.
        GameStopper.GameState game = entries.list().size() > 1 || !aside.isEmpty()
                ? new GameStopper(vm, folder).run(live)
                : GameStopper.GameState.STOPPED_EARLIER;
        if (game == GameStopper.GameState.ANOTHER_GAME) {
            return false;
        }
        entries.all(Journal.TaskStarted.class)
                .map(Journal.TaskStarted::task)
                .distinct()
                .forEach(vm::endTask);
        if (journal.damaged() && !aside.isEmpty()) {
            notes.accept("the lease's journal is damaged, so files of the run may be left beside the guest's own");
        }
        JournalEntries proofs = cleared ? new JournalEntries(List.of()) : entries;
        FileOwnership ownership = new FileOwnership(vm, proofs, live, game, () -> lastWork);
        folder.sorting().contents().forEach(path -> sort(path, ownership));
        proofs.all(Journal.Claimed.class)
                .map(Journal.Claimed::path)
                .distinct()
                .sorted(Comparator.comparing(this::isDll))
                .forEach(path -> removeIfOurs(path, ownership, aside));
        journal.markCleared();
        // Of two files that had one name, the newer gets it back.
        folder.aside().stream()
                .sorted(Comparator.comparing(kept -> !isDll(kept.path())))
                .forEach(kept -> putBack(kept, entries));
        folder.remove();
        return true;
    }

    /**
     * Checks the file in place first, to avoid moving someone else's. It is deleted only after a second check inside
     * our folder, where nobody can swap it.
     */
    private void removeIfOurs(GuestPath path, FileOwnership ownership, List<LeaseFolder.AsideFile> aside) {
        if (!files.isFile(path)) {
            return;
        }
        if (!ownership.ours(path, path)) {
            if (aside.stream().noneMatch(kept -> kept.path().sameAs(path))) {
                notes.accept(path + " is left in place, as it may be someone's work");
            }
        } else if (files.moveIn(path, folder.sorting().prepare(path))) {
            sort(path, ownership);
        }
    }

    private void sort(GuestPath path, FileOwnership ownership) {
        GuestPath place = folder.sorting().placeOf(path);
        if (ownership.ours(path, place)) {
            files.delete(place);
        } else {
            folder.setAside(place, path);
        }
    }

    private void putBack(LeaseFolder.AsideFile kept, JournalEntries entries) {
        GuestPath path = kept.path();
        if (files.move(kept.place(), path)) {
            return;
        }
        if (mayBeOursUnproved(path, entries) && files.isFile(path)) {
            GuestPath found = folder.sorting().prepare(path);
            boolean displaced = files.moveIn(path, found);
            boolean back = files.move(kept.place(), path);
            if (displaced) {
                notes.accept("nothing shows whose " + path + " was in place; it is kept as "
                        + keepBeside(found, path, ".found-by-replayd"));
            }
            if (back) {
                return;
            }
        }
        notes.accept("someone has put a newer " + path + " in place; it is untouched, and the older one is kept as "
                + keepBeside(kept.place(), path, ".before-replayd"));
    }

    /**
     * Whether the file now at this path may be ours although the journal cannot prove it. Outside the saves folder, we
     * move a file aside only to claim its path, so a missing claim means that entries were lost.
     */
    private boolean mayBeOursUnproved(GuestPath path, JournalEntries entries) {
        return journal.damaged()
                || (!path.isIn(vm.settings().game().saves())
                        && entries.claimsOf(path).findAny().isEmpty());
    }

    private String keepBeside(GuestPath place, GuestPath path, String suffix) {
        for (int copy = 1; ; copy++) {
            GuestPath beside = path.plusWithinLimit(suffix + (copy == 1 ? "" : "-" + copy));
            if (files.move(place, beside)) {
                return beside.name();
            }
        }
    }

    private boolean isDll(GuestPath path) {
        return path.sameAs(vm.settings().game().dll());
    }
}
