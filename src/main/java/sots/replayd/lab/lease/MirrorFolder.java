package sots.replayd.lab.lease;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import sots.replayd.lab.GuestPath;
import sots.replayd.lab.guest.Vm;
import sots.replayd.lab.ssh.SftpFiles;

/**
 * A folder inside the lease's that mirrors the game's folder, so that each file's position says where it belongs. A
 * file from elsewhere is under its full path, as in {@code outside/drive-D/Saves/a.sav}.
 */
final class MirrorFolder {
    private static final String OUTSIDE = "outside";

    private final SftpFiles files;
    private final GuestPath game;
    private final GuestPath root;
    private final Set<String> madeFolders = new HashSet<>();

    MirrorFolder(Vm vm, GuestPath root) {
        files = vm.files();
        game = vm.settings().game().folder();
        this.root = root;
    }

    /** Where the file that belongs at {@code path} is kept. */
    GuestPath placeOf(GuestPath path) {
        return path.isIn(game) && !path.isIn(game.resolve(OUTSIDE))
                ? root.plus(path.sftp().substring(game.sftp().length()))
                : root.resolve(OUTSIDE).plus(path.sftp().replaceFirst("^/([A-Za-z]):", "/drive-$1"));
    }

    /**
     * Makes the folders for a file and returns its place. It makes none above this one, as that would revive a revoked
     * lease.
     */
    GuestPath prepare(GuestPath path) {
        GuestPath place = placeOf(path);
        make(place.parent());
        return place;
    }

    /** The original paths of the files in this folder. */
    List<GuestPath> contents() {
        List<GuestPath> paths = new ArrayList<>();
        collect(root, paths);
        return paths;
    }

    private void make(GuestPath folder) {
        if (madeFolders.contains(folder.sftp())) {
            return;
        }
        if (folder.isIn(root)) {
            make(folder.parent());
        }
        files.makeFolder(folder);
        madeFolders.add(folder.sftp());
    }

    private void collect(GuestPath folder, List<GuestPath> paths) {
        SftpFiles.Listing listing = files.listing(folder);
        listing.files().forEach(name -> paths.add(homeOf(folder.resolve(name))));
        listing.folders().forEach(name -> collect(folder.resolve(name), paths));
    }

    private GuestPath homeOf(GuestPath place) {
        GuestPath outside = root.resolve(OUTSIDE);
        return place.isIn(outside)
                ? new GuestPath(
                        place.sftp().substring(outside.sftp().length()).replaceFirst("^/drive-([A-Za-z])/", "/$1:/"))
                : game.plus(place.sftp().substring(root.sftp().length()));
    }
}
