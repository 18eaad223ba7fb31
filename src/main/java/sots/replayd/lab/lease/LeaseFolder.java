package sots.replayd.lab.lease;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import sots.replayd.lab.GuestPath;
import sots.replayd.lab.LabFault;
import sots.replayd.lab.guest.Vm;
import sots.replayd.lab.ssh.SftpFiles;
import sots.replayd.waiting.Look;
import sots.replayd.waiting.TimedOut;

/**
 * The holder's own folder in {@code replayd-lease}. Each change to the guest is a rename into it or out of it, and
 * nothing is written or deleted anywhere else. So once the folder has been renamed, its holder can change nothing.
 */
final class LeaseFolder {
    private static final String ASIDE = "aside-";

    private final Vm vm;
    private final SftpFiles files;
    private final GuestPath path;
    private final Journal journal;
    private final Shelf sorting;
    private final Map<Integer, Shelf> shelves = new HashMap<>();
    private final Map<String, Integer> timesAside = new HashMap<>();
    private int inheritedShelves;

    /** A file that was moved aside to {@code place}, and belongs at {@code path}. */
    record Kept(GuestPath path, GuestPath place) {}

    LeaseFolder(Vm vm, GuestPath path) {
        this.vm = vm;
        this.path = path;
        files = vm.files();
        journal = new Journal(files, path);
        sorting = new Shelf(vm, path.resolve("sorting"));
    }

    Journal journal() {
        return journal;
    }

    /** Where a file waits while we find out whether it is ours. */
    Shelf sorting() {
        return sorting;
    }

    GuestPath draft() {
        return path.resolve("upload");
    }

    boolean exists() {
        return files.exists(path);
    }

    /** Renames another holder's folder to this one, which revokes their lease. False if their folder is gone. */
    boolean takeOver(GuestPath from) {
        try {
            // Windows does not rename a folder while a file in it is open.
            boolean taken = vm.waiter()
                    .until("the lease to be revoked", vm.settings().deadlines().call(), () -> {
                        try {
                            return Look.met(files.moveIn(from, path));
                        } catch (LabFault e) {
                            if (e.severity() != LabFault.Severity.FILE_BUSY) {
                                throw e;
                            }
                            return Look.notYet(String.valueOf(e.getMessage()));
                        }
                    });
            inheritedShelves = shelfNumbers().stream().findFirst().orElse(0);
            return taken;
        } catch (TimedOut e) {
            throw new LabFault(LabFault.Severity.PASSING, String.valueOf(e.getMessage()), e);
        }
    }

    void confirm() {
        if (!exists()) {
            throw new LabFault(LabFault.Severity.LASTING, "someone has ended our lease on VM " + vm.id());
        }
    }

    /** Does work that needs this folder, and says so if it fails because the lease was revoked. */
    <T> T fenced(Supplier<T> work) {
        try {
            return work.get();
        } catch (LabFault e) {
            if (e.severity() == LabFault.Severity.FILE_BUSY) {
                confirm();
            }
            throw e;
        }
    }

    /**
     * Moves the file at {@code from} aside, as the newest that belongs at {@code home}. It never overwrites an earlier
     * one.
     */
    void setAside(GuestPath from, GuestPath home) {
        int number = inheritedShelves + timesAside.merge(home.key(), 1, Integer::sum);
        files.moveIn(from, shelf(number).prepare(home));
    }

    /** The files that were moved aside, newest first. */
    List<Kept> aside() {
        return shelfNumbers().stream()
                .map(this::shelf)
                .flatMap(shelf -> shelf.contents().stream().map(home -> new Kept(home, shelf.placeOf(home))))
                .toList();
    }

    /** Whether no other holder has a folder. While ours exists, nobody can replace {@code replayd-lease} itself. */
    boolean isTheOnlyOne() {
        return files.listing(path.parent()).folders().stream()
                .filter(Owner::isLeaseName)
                .toList()
                .equals(List.of(path.name()));
    }

    /** Gives up the lease. A folder goes only if it is empty, so this cannot take a file of the guest's with it. */
    void remove() {
        GuestPath sign = path.resolve("sign");
        if (isTheOnlyOne()) {
            files.moveIn(Journal.fileIn(path.parent()), sign);
        }
        files.delete(sign);
        files.delete(draft());
        journal.delete();
        removeEmpty(path);
        files.deleteFolderIfEmpty(path.parent());
    }

    private void removeEmpty(GuestPath folder) {
        files.listing(folder).folders().forEach(name -> removeEmpty(folder.resolve(name)));
        files.deleteEmptyFolder(folder);
    }

    private Shelf shelf(int number) {
        return shelves.computeIfAbsent(number, unused -> new Shelf(vm, path.resolve(ASIDE + number)));
    }

    private List<Integer> shelfNumbers() {
        return files.listing(path).folders().stream()
                .filter(name -> name.matches(ASIDE + "[1-9]\\d{0,8}"))
                .map(name -> Integer.valueOf(name.substring(ASIDE.length())))
                .sorted(Comparator.reverseOrder())
                .toList();
    }
}
