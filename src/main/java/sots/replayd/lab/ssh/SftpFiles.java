package sots.replayd.lab.ssh;

import static sots.replayd.lab.ssh.SftpSteps.ifThere;

import com.jcraft.jsch.ChannelSftp;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import sots.replayd.lab.GuestPath;

/** Files over SFTP. Each call is written to be safe to repeat, and is retried. */
public final class SftpFiles {
    /** Each piece of a large file is a call of its own, with its own deadline. */
    private static final int PIECE = 4 << 20;

    private final Connection connection;

    /** @param modified by the guest's clock, in whole seconds */
    public record Stat(long size, long modified, boolean folder) {}

    /** The names in a folder, sorted. */
    public record Listing(List<String> files, List<String> folders) {
        public boolean isEmpty() {
            return files.isEmpty() && folders.isEmpty();
        }
    }

    public SftpFiles(Connection connection) {
        this.connection = connection;
    }

    /** Never opens the file, so it cannot get in the way of a program that is writing it. */
    public Optional<Stat> stat(GuestPath path) {
        return call("looking at " + path, sftp -> SftpSteps.stat(sftp, path));
    }

    public Optional<Long> modified(GuestPath path) {
        return stat(path).map(Stat::modified);
    }

    public boolean exists(GuestPath path) {
        return stat(path).isPresent();
    }

    public boolean isFile(GuestPath path) {
        return stat(path).filter(found -> !found.folder()).isPresent();
    }

    /** The names of the files, not the folders, in a folder. */
    public List<String> list(GuestPath folder) {
        return call("listing " + folder, sftp -> names(sftp.ls(folder.sftp()), false));
    }

    /** A folder that is not there has nothing in it. */
    public Listing listing(GuestPath folder) {
        List<ChannelSftp.LsEntry> entries = call(
                        "listing " + folder, sftp -> ifThere(() -> List.copyOf(sftp.ls(folder.sftp()))))
                .orElse(List.of());
        return new Listing(names(entries, false), names(entries, true));
    }

    private static List<String> names(List<ChannelSftp.LsEntry> entries, boolean folders) {
        return entries.stream()
                .filter(entry -> entry.getAttrs().isDir() == folders)
                .map(ChannelSftp.LsEntry::getFilename)
                .filter(name -> !name.equals(".") && !name.equals(".."))
                .sorted()
                .toList();
    }

    public Optional<byte[]> read(GuestPath path) {
        return call(
                "reading " + path,
                sftp -> ifThere(() -> {
                    ByteArrayOutputStream content = new ByteArrayOutputStream();
                    sftp.get(path.sftp(), content);
                    return content.toByteArray();
                }));
    }

    /** At most {@code length} bytes from {@code offset} on. */
    public Optional<byte[]> read(GuestPath path, long offset, int length) {
        return call(
                "reading " + path,
                sftp -> ifThere(() -> {
                    try (InputStream in = sftp.get(path.sftp(), null, offset)) {
                        return in.readNBytes(length);
                    }
                }));
    }

    /** Copies a file from {@code offset} to its end. False if there is no such file. */
    public boolean readFrom(GuestPath path, long offset, OutputStream target) throws IOException {
        for (long at = offset; ; at += PIECE) {
            Optional<byte[]> piece = read(path, at, PIECE);
            if (piece.isEmpty()) {
                return false;
            }
            target.write(piece.get());
            if (piece.get().length < PIECE) {
                return true;
            }
        }
    }

    public void write(GuestPath path, byte[] content) {
        put(path, content, ChannelSftp.OVERWRITE);
    }

    /** A retry may add the content twice, or after a part of itself: the file's readers must not mind. */
    public void append(GuestPath path, byte[] content) {
        put(path, content, ChannelSftp.APPEND);
    }

    public void delete(GuestPath path) {
        change(
                "removing " + path,
                sftp -> ifThere(() -> {
                    sftp.rm(path.sftp());
                    return true;
                }));
    }

    public void makeFolder(GuestPath path) {
        change("making " + path, sftp -> {
            if (SftpSteps.stat(sftp, path).isEmpty()) {
                sftp.mkdir(path.sftp());
            }
            return true;
        });
    }

    public void deleteEmptyFolder(GuestPath path) {
        change(
                "removing " + path,
                sftp -> ifThere(() -> {
                    sftp.rmdir(path.sftp());
                    return true;
                }));
    }

    /** Leaves a folder that has anything in it, and does not try again. */
    public void deleteFolderIfEmpty(GuestPath path) {
        change("removing " + path, sftp -> SftpSteps.triedRmdir(sftp, path));
    }

    /** Renames, but never onto an existing name: the server itself refuses that. False if the name is taken. */
    public boolean move(GuestPath from, GuestPath to) {
        return call("renaming " + from + " to " + to, sftp -> SftpSteps.renameUnlessTaken(sftp, from, to));
    }

    /**
     * Renames to a free name that nobody else writes to. False if there is no such file, or no folder for it. Unlike
     * {@link #move}, which OpenSSH does as a link and an unlink, this is one step, so it deletes no file that someone
     * puts at {@code from} meanwhile.
     */
    public boolean moveIn(GuestPath from, GuestPath to) {
        AtomicBoolean sent = new AtomicBoolean();
        return call(
                "renaming " + from + " to " + to,
                sftp -> (sent.getAndSet(true) && SftpSteps.stat(sftp, to).isPresent())
                        || SftpSteps.renameIfThere(sftp, from, to));
    }

    /** Keeps a file open on the guest during work that needs no SFTP. */
    public void whileOpen(GuestPath path, Runnable work) {
        InputStream open = call("opening " + path, sftp -> sftp.get(path.sftp()));
        boolean done = false;
        try {
            work.run();
            connection.sftp("closing " + path, sftp -> {
                open.close();
                return true;
            });
            done = true;
        } finally {
            if (!done) {
                connection.disconnect();
            }
        }
    }

    private void put(GuestPath path, byte[] content, int mode) {
        change("writing " + path, sftp -> SftpSteps.put(sftp, connection.name(), path, content, mode));
    }

    private void change(String what, Connection.SftpCall<Object> call) {
        call(what, call);
    }

    private <T> T call(String what, Connection.SftpCall<T> call) {
        return Retries.idempotent(() -> connection.sftp(what, call));
    }
}
