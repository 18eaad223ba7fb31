package sots.replayd.lab;

import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import sots.replayd.store.Sha;

/** The right to change a guest, and the only way to do so: whatever goes through here can be undone. */
public final class Lease {
    private final Vm vm;
    private final Journal journal;
    private final String home;
    private final Set<String> claimed = new HashSet<>();
    private final Set<Journal.Entry> written = new HashSet<>();
    private int movedAside;

    Lease(Vm vm, Journal journal, String home) {
        this.home = home;
        this.vm = vm;
        this.journal = journal;
    }

    /** Puts a file of ours in place, with the guest's own moved aside. The name is free only between two renames. */
    public void install(GuestPath path, byte[] content) {
        confirm();
        GuestPath draft = journal.draft();
        vm.files().write(draft, content);
        if (claimed.contains(path.key())) {
            record(new Journal.Claimed(path, Journal.Proof.HASH, Sha.of(content)));
            vm.files().delete(path);
        } else {
            claim(new Journal.Claimed(path, Journal.Proof.HASH, Sha.of(content)));
        }
        if (!vm.files().move(draft, path)) {
            throw new LabFault(LabFault.Kind.PASSING, "another program has just written " + path);
        }
    }

    /** Frees a name that our game will write to. */
    public void clearForGame(GuestPath path) {
        confirm();
        if (!claimed.contains(path.key())) {
            claim(path, Journal.Proof.GAME);
        } else if (vm.files().isFile(path)) {
            vm.files().delete(path);
        }
    }

    /** Leaves no file in a folder but {@code keep}: ours are removed, and all others moved aside. */
    public void empty(GuestPath folder, Set<String> keep) {
        confirm();
        for (String name : vm.files().list(folder)) {
            GuestPath path = folder.resolve(name);
            if (keep.contains(name)) {
                continue;
            }
            if (claimed.contains(path.key())) {
                vm.files().delete(path);
            } else {
                moveAside(path);
            }
        }
    }

    public void willPlay(int turn) {
        journal.append(new Journal.Playing(turn));
    }

    public void launchGame() {
        confirm();
        journal.append(new Journal.Launching());
        vm.tools().runTask(vm.settings().game().task());
    }

    public void launched(Set<Integer> pids) {
        journal.append(new Journal.Launched(pids));
    }

    /** Ends the game that we started, if there is one, and waits until it is gone. False if another is running. */
    public boolean stopGame() {
        confirm();
        return new GameStop(vm, journal, journal.read()).run(true) != GameStop.Found.ANOTHER_GAME;
    }

    /** Puts everything back and gives up the lease. False if that has to wait for a game that is not ours. */
    public boolean release(Consumer<String> notes) {
        confirm();
        return new Restore(vm, journal, true, notes).run();
    }

    /** After someone's {@code release --force}, the names that we had claimed hold the guest's own files again. */
    public void confirm() {
        if (journal.taken().filter(taken -> taken.home().equals(home)).isEmpty()) {
            throw new LabFault(LabFault.Kind.LASTING, "someone has ended our lease on VM " + vm.id());
        }
    }

    void claim(GuestPath path, Journal.Proof proof) {
        if (!claimed.contains(path.key())) {
            claim(new Journal.Claimed(path, proof, null));
        }
    }

    void willStart(String task) {
        record(new Journal.TaskStarted(task));
    }

    /** The claim is journalled only once the guest's own file is out of the way, so it can never be taken for ours. */
    private void claim(Journal.Claimed claim) {
        if (vm.files().isFile(claim.path())) {
            moveAside(claim.path());
        }
        record(claim);
        claimed.add(claim.path().key());
    }

    private void moveAside(GuestPath path) {
        GuestPath aside = journal.folder().resolve(++movedAside + "-" + path.name());
        journal.append(new Journal.Moved(path, aside));
        if (!vm.files().move(path, aside)) {
            throw new LabFault(LabFault.Kind.PASSING, "cannot move " + path + " aside: " + aside + " exists");
        }
    }

    private void record(Journal.Entry entry) {
        if (!written.contains(entry)) {
            journal.append(entry);
            written.add(entry);
        }
    }
}
