package sots.replayd.lab.lease;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import sots.replayd.lab.CommandOutput;
import sots.replayd.lab.GuestPath;
import sots.replayd.lab.LabFault;
import sots.replayd.lab.LocalCommand;
import sots.replayd.lab.guest.Vm;
import sots.replayd.lab.ssh.Connection;
import sots.replayd.lab.ssh.SftpFiles;

/** Takes and gives up the right to use one guest. The lease is the folder {@code replayd-lease} in the game's. */
public final class Leases {
    private final Vm vm;
    private final SftpFiles files;
    private final String home;
    private final LeaseOwner owner;
    private final GuestPath root;
    /**
     * The journal directly in {@code replayd-lease}. We write one entry there, so that the first release sees the
     * holder and waits. A lease of that release has its whole journal there.
     */
    private final Journal firstFormatJournal;

    public sealed interface Reply {}

    public record Granted(Lease lease) implements Reply {}

    public record Busy(Holder holder) implements Reply {}

    /**
     * @param home the id of the daemon's home folder
     * @param copy a value that differs between that folder and a copy of it
     */
    public Leases(Vm vm, String home, String copy) {
        this.vm = vm;
        this.home = home;
        files = vm.files();
        owner = LeaseOwner.of(home, copy, vm.id());
        root = vm.settings().game().leaseFolder();
        firstFormatJournal = new Journal(files, root);
    }

    /** Restores any lease of our own first. {@code notes} is told of each file that is not where it was. */
    public Reply take(String holder, Consumer<String> notes) {
        return recover(notes)
                .or(this::strangerAtTheGame)
                .or(this::board)
                .<Reply>map(Busy::new)
                .orElseGet(() -> publish(holder, false, notes));
    }

    /** Keeps the VM for hand work. Returns whoever has the lease afterwards. */
    public Holder hold(String holder, Consumer<String> notes) {
        return recover(notes)
                .orElseGet(() -> publish(holder, true, notes) instanceof Busy busy
                        ? busy.holder()
                        : holder().orElseGet(this::unknownHolder));
    }

    /** Ends a hold of this daemon's, if its holder passes the test. Returns whoever still has the lease. */
    public Optional<Holder> endHold(Predicate<Holder> whose, Consumer<String> notes) {
        return holder().filter(whose).isPresent()
                ? finish(owner::owns, leftFirstFormatLease(_ -> true), notes)
                : recover(notes);
    }

    /** Ends anyone's lease. Returns whoever still has it. */
    public Optional<Holder> revoke(Consumer<String> notes) {
        return finish(_ -> true, true, notes);
    }

    /** Restores a lease that a run of ours has left. Returns whoever else has the lease. */
    public Optional<Holder> recover(Consumer<String> notes) {
        discard(draft());
        discard(root.plus("." + home.substring(0, 8)));
        return finish(owner::ownsForARun, leftFirstFormatLease(taken -> !taken.byHand()), notes);
    }

    /** Changes nothing. Whatever is in the lease's folder counts as a holder. */
    public Optional<Holder> holder() {
        SftpFiles.Listing listing = files.listing(root);
        if (listing.isEmpty()) {
            return Optional.empty();
        }
        return firstFormatJournal
                .taken()
                .or(() -> listing.folders().stream()
                        .flatMap(name -> new Journal(files, root.resolve(name)).taken().stream())
                        .findFirst())
                .map(taken -> new Holder(taken.holder(), taken.since()))
                .or(() -> Optional.of(unknownHolder()));
    }

    public boolean heldByThisDaemon() {
        return folders().stream().anyMatch(owner::owns) || leftFirstFormatLease(_ -> true);
    }

    public boolean heldByOurRun() {
        return folders().stream().anyMatch(owner::ownsForARun) || leftFirstFormatLease(taken -> !taken.byHand());
    }

    /** The other VM id under which this daemon has this guest's lease. */
    public Optional<Integer> heldAsAnotherVm() {
        return folders().stream()
                .flatMap(name -> owner.otherVmOf(name).stream().boxed())
                .findFirst();
    }

    public Optional<Holder> strangerAtTheGame() {
        return vm.gameProcesses().stream()
                .findFirst()
                .map(pid -> new Holder("a game that replayd did not start (process " + pid + ")", null));
    }

    public Optional<Holder> board() {
        List<String> command = vm.settings().lease().command().stream()
                .map(word -> word.replace("{vm}", String.valueOf(vm.id())))
                .toList();
        if (command.isEmpty()) {
            return Optional.empty();
        }
        CommandOutput output =
                LocalCommand.run(command, vm.settings().deadlines().call(), vm.waiter());
        return output.exit() == 0
                ? Optional.empty()
                : Optional.of(
                        new Holder(output.out().lines().findFirst().orElse("someone") + ", says lease.command", null));
    }

    private Holder unknownHolder() {
        return new Holder(root + ", which has no journal that can be read", null);
    }

    /** Whether the format 1 journal names this daemon's home, in an entry that passes the test. */
    private boolean leftFirstFormatLease(Predicate<Journal.Taken> kind) {
        return firstFormatJournal
                .taken()
                .filter(taken -> taken.home().equals(home))
                .filter(kind)
                .isPresent();
    }

    private List<String> folders() {
        return files.listing(root).folders().stream()
                .filter(LeaseOwner::isLeaseName)
                .toList();
    }

    /**
     * Revokes and restores the leases that {@code mayRevoke} accepts. Returns whoever has the lease afterwards.
     *
     * @param mayAdopt whether we may also restore a lease that has no holder's folder
     */
    private Optional<Holder> finish(Predicate<String> mayRevoke, boolean mayAdopt, Consumer<String> notes) {
        if (!files.exists(root)) {
            return Optional.empty();
        }
        files.deleteFolderIfEmpty(root);
        if (mayAdopt && folders().isEmpty()) {
            adopt();
        }
        for (String name : folders().stream().filter(mayRevoke).toList()) {
            LeaseFolder ours = new LeaseFolder(vm, root.resolve(owner.newLeaseName(false)));
            // Swapping files under someone's running game would spoil their work.
            if (ours.takeOver(root.resolve(name)) && !new GuestRestorer(vm, ours, false, notes).run()) {
                return strangerAtTheGame().or(this::holder);
            }
        }
        return holder();
    }

    /** Makes a holder's folder for a lease that has none. If two daemons do so at once, each touches only its own. */
    private void adopt() {
        try {
            files.makeFolder(root.resolve(owner.newLeaseName(false)));
        } catch (LabFault e) {
            if (!Connection.isNoSuchFile(e)) {
                throw e;
            }
        }
    }

    /**
     * Takes the lease by preparing a folder and renaming it into place. The rename fails if another daemon was first.
     */
    private Reply publish(String holder, boolean byHand, Consumer<String> notes) {
        String name = owner.newLeaseName(byHand);
        Instant now = Instant.now();
        Journal.Taken taken = new Journal.Taken(Journal.FORMAT, owner.toString(), holder, now, byHand);
        files.makeFolder(draft());
        files.makeFolder(draft().resolve(name));
        new Journal(files, draft().resolve(name)).append(taken);
        new Journal(files, draft()).append(new Journal.Taken(Journal.FIRST_FORMAT, taken.home(), holder, now, byHand));
        if (!files.move(draft(), root)) {
            discard(draft());
            return new Busy(holder().orElseGet(this::unknownHolder));
        }
        LeaseFolder folder = new LeaseFolder(vm, root.resolve(name));
        folder.journal().beganWith(taken);
        return folder.isTheOnlyOne()
                ? new Granted(new Lease(vm, folder, notes))
                : new Busy(holder().orElseGet(this::unknownHolder));
    }

    private GuestPath draft() {
        return root.plus("." + owner);
    }

    /** Removes the half-made folder that an interrupted attempt to take the lease may have left. */
    private void discard(GuestPath draft) {
        if (files.exists(draft)) {
            files.listing(draft).folders().forEach(name -> discard(draft.resolve(name)));
            files.delete(Journal.fileIn(draft));
            files.deleteEmptyFolder(draft);
        }
    }
}
