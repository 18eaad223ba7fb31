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
    private final MirrorFolder sorting;
    private final Map<Integer, MirrorFolder> asideFolders = new HashMap<>();
    private final Map<String, Integer> timesAside = new HashMap<>();
    private int inheritedAsideFolders;

    /** A file that was moved aside to {@code place}, and belongs at {@code path}. */
    record AsideFile(GuestPath path, GuestPath place) {}

    LeaseFolder(Vm vm, GuestPath path) {
        this.vm = vm;
        this.path = path;
        files = vm.files();
        journal = new Journal(files, path);
        sorting = new MirrorFolder(vm, path.resolve("sorting"));
    }

    Journal journal() {
        return journal;
    }

    /** Where a file waits while we find out whether it is ours. */
    MirrorFolder sorting() {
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
            inheritedAsideFolders = asideNumbers().stream().findFirst().orElse(0);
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
        int number = inheritedAsideFolders + timesAside.merge(home.key(), 1, Integer::sum);
        files.moveIn(from, asideFolder(number).prepare(home));
    }

    /** The files that were moved aside, newest first. */
    List<AsideFile> aside() {
        return asideNumbers().stream()
                .map(this::asideFolder)
                .flatMap(asideFolder ->
                        asideFolder.contents().stream().map(home -> new AsideFile(home, asideFolder.placeOf(home))))
                .toList();
    }

    /** Whether no other holder has a folder. While ours exists, nobody can replace {@code replayd-lease} itself. */
    boolean isTheOnlyOne() {
        return files.listing(path.parent()).folders().stream()
                .filter(LeaseOwner::isLeaseName)
                .toList()
                .equals(List.of(path.name()));
    }

    /** Gives up the lease. A folder goes only if it is empty, so this cannot take a file of the guest's with it. */
    void remove() {
        GuestPath firstFormatJournal = path.resolve("sign");
        if (isTheOnlyOne()) {
            files.moveIn(Journal.fileIn(path.parent()), firstFormatJournal);
        }
        files.delete(firstFormatJournal);
        files.delete(draft());
        journal.delete();
        removeEmpty(path);
        files.deleteFolderIfEmpty(path.parent());
    }

    private void removeEmpty(GuestPath folder) {
        files.listing(folder).folders().forEach(name -> removeEmpty(folder.resolve(name)));
        files.deleteEmptyFolder(folder);
    }

    private MirrorFolder asideFolder(int number) {
        return asideFolders.computeIfAbsent(number, _ -> new MirrorFolder(vm, path.resolve(ASIDE + number)));
    }

    private List<Integer> asideNumbers() {
        return files.listing(path).folders().stream()
                .filter(name -> name.matches(ASIDE + "[1-9]\\d{0,8}"))
                .map(name -> Integer.valueOf(name.substring(ASIDE.length())))
                .sorted(Comparator.reverseOrder())
                .toList();
    }
}
