package sots.replayd.lab.lease;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import sots.replayd.lab.GuestPath;
import sots.replayd.lab.LabFault;
import sots.replayd.lab.guest.Vm;
import sots.replayd.lab.ssh.SftpFiles;
import sots.replayd.store.Sha;

/** The right to change a guest, and the only way to do so: whatever goes through here can be undone. */
public final class Lease {
    private final Vm vm;
    private final SftpFiles files;
    private final LeaseFolder folder;
    private final Journal journal;
    private final Consumer<String> notes;
    private final Set<String> claimed = new HashSet<>();
    private final Set<Journal.JournalEntry> written = new HashSet<>();
    /** The paths whose files may be waiting in the sorting folder. */
    private final Set<GuestPath> unsorted = new HashSet<>();

    Lease(Vm vm, LeaseFolder folder, Consumer<String> notes) {
        this.vm = vm;
        this.folder = folder;
        this.notes = notes;
        files = vm.files();
        journal = folder.journal();
    }

    /** Installs a file of ours, and moves anyone else's aside. The path has no file only between two renames. */
    public void install(GuestPath path, byte[] content) {
        install(new Journal.Claimed(path, Journal.Proof.HASH, Sha.of(content)), content);
    }

    public void install(Journal.Claimed claim, byte[] content) {
        change(() -> {
            files.write(folder.draft(), content);
            free(claim);
            if (!files.move(folder.draft(), claim.path())) {
                throw new LabFault(LabFault.Severity.PASSING, "another program has just written " + claim.path());
            }
        });
    }

    /** Frees a name that our game will write to. */
    public void clearForGame(GuestPath path) {
        clear(path, Journal.Proof.GAME);
    }

    public void clear(GuestPath path, Journal.Proof proof) {
        change(() -> free(new Journal.Claimed(path, proof, null)));
    }

    /** Takes away what we have installed under that name. */
    public void withdraw(GuestPath path) {
        change(() -> takeAway(path));
    }

    /** Leaves no file in a folder but {@code keep}: ours are removed, and all others moved aside. */
    public void empty(GuestPath parent, Set<String> keep) {
        change(() -> files.list(parent).stream()
                .filter(name -> !keep.contains(name))
                .map(parent::resolve)
                .forEach(this::takeAway));
    }

    public void willPlay(int turn) {
        append(new Journal.Playing(turn));
    }

    /** Windows cannot rename our folder while the journal is open, so the lease cannot be revoked during the launch. */
    public void launchGame() {
        append(new Journal.Launching());
        fenced(() -> files.whileOpen(
                journal.file(), () -> vm.tools().runTask(vm.settings().game().task())));
    }

    public void launched(Set<Integer> pids) {
        append(new Journal.GameLaunched(pids));
    }

    /** Ends the game that we started, if there is one, and waits until it is gone. False if another is running. */
    public boolean stopGame() {
        confirm();
        return folder.fenced(() -> new GameStopper(vm, folder).run(true)) != GameStopper.GameState.ANOTHER_GAME;
    }

    /**
     * Restores the guest and gives up the lease. False if that must wait for someone else's game to end. If the lease
     * was revoked, whoever revoked it restores the guest, and this does nothing.
     */
    public boolean release(Consumer<String> notes) {
        return !folder.exists() || new GuestRestorer(vm, folder, true, notes).run();
    }

    /** Throws if the lease has been revoked. This only gives a clear error: a revoked lease's renames fail anyway. */
    public void confirm() {
        folder.confirm();
    }

    public void willStart(String task) {
        fenced(() -> record(new Journal.TaskStarted(task)));
    }

    /**
     * Moves any file out of the claimed path, and only then journals the claim, so that the guest's own file is never
     * taken for ours.
     */
    private void free(Journal.Claimed claim) {
        GuestPath path = claim.path();
        folder.sorting().prepare(path);
        if (files.isFile(path)) {
            takeAway(claimed.contains(path.key()) ? path : asSpelled(path));
        }
        record(claim);
        claimed.add(path.key());
    }

    private void takeAway(GuestPath path) {
        if (claimed.contains(path.key())) {
            unsorted.add(path);
            files.moveIn(path, folder.sorting().prepare(path));
        } else {
            folder.setAside(path, path);
        }
    }

    /** The path in the letter case that it has on disk. Renaming it under another spelling would change its case. */
    private GuestPath asSpelled(GuestPath path) {
        List<String> names = files.list(path.parent());
        return names.contains(path.name())
                ? path
                : names.stream()
                        .map(path.parent()::resolve)
                        .filter(path::sameAs)
                        .findFirst()
                        .orElse(path);
    }

    /**
     * Runs one change to the guest. The sorting folder is emptied before it too, since a fault may have left files
     * there.
     */
    private void change(Runnable work) {
        fenced(() -> {
            sort();
            work.run();
            sort();
        });
        confirm();
    }

    private void sort() {
        for (GuestPath path : List.copyOf(unsorted)) {
            GuestPath place = folder.sorting().placeOf(path);
            if (FileOwnership.duringTheRun(vm, journal).ours(path, place)) {
                files.delete(place);
            } else if (files.exists(place)) {
                folder.setAside(place, path);
                notes.accept("VM " + vm.id() + ": someone wrote " + path + " during the run; it is kept, and comes back"
                        + " when the guest is restored");
            }
            unsorted.remove(path);
        }
    }

    private void append(Journal.JournalEntry entry) {
        fenced(() -> journal.append(entry));
    }

    private void fenced(Runnable work) {
        folder.fenced(() -> {
            work.run();
            return true;
        });
    }

    private void record(Journal.JournalEntry entry) {
        if (!written.contains(entry)) {
            journal.append(entry);
            written.add(entry);
        }
    }
}
