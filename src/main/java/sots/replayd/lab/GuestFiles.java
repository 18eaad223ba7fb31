package sots.replayd.lab;

import com.jcraft.jsch.ChannelSftp;
import com.jcraft.jsch.SftpATTRS;
import com.jcraft.jsch.SftpException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;

/** Files over SFTP. Each call is written so that doing it twice is doing it once, and is retried. */
public final class GuestFiles {
    /** Each piece of a large file is a call of its own, with its own deadline. */
    private static final int PIECE = 4 << 20;

    private final Connection connection;

    /** @param modified by the guest's clock, in whole seconds */
    public record Stat(long size, long modified, boolean folder) {}

    GuestFiles(Connection connection) {
        this.connection = connection;
    }

    /** Never opens the file, so it cannot get in the way of a program that is writing it. */
    public Optional<Stat> stat(GuestPath path) {
        return call("looking at " + path, sftp -> stat(sftp, path));
    }

    Optional<Long> modified(GuestPath path) {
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
        return call(
                "listing " + folder,
                sftp -> sftp.ls(folder.sftp()).stream()
                        .filter(entry -> !entry.getAttrs().isDir())
                        .map(ChannelSftp.LsEntry::getFilename)
                        .sorted()
                        .toList());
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
    Optional<byte[]> read(GuestPath path, long offset, int length) {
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

    void write(GuestPath path, byte[] content) {
        put(path, content, ChannelSftp.OVERWRITE);
    }

    /** A retry may add the content twice, or after a part of itself: the file's readers must not mind. */
    void append(GuestPath path, byte[] content) {
        put(path, content, ChannelSftp.APPEND);
    }

    void delete(GuestPath path) {
        change(
                "removing " + path,
                sftp -> ifThere(() -> {
                    sftp.rm(path.sftp());
                    return true;
                }));
    }

    void makeFolder(GuestPath path) {
        change("making " + path, sftp -> {
            if (stat(sftp, path).isEmpty()) {
                sftp.mkdir(path.sftp());
            }
            return true;
        });
    }

    void deleteEmptyFolder(GuestPath path) {
        change(
                "removing " + path,
                sftp -> ifThere(() -> {
                    sftp.rmdir(path.sftp());
                    return true;
                }));
    }

    /** Renames, but never onto an existing name, which JSch would overwrite. False if that name is taken. */
    boolean move(GuestPath from, GuestPath to) {
        return call("renaming " + from + " to " + to, sftp -> {
            if (stat(sftp, to).isPresent()) {
                return stat(sftp, from).isEmpty();
            }
            sftp.rename(from.sftp(), to.sftp());
            return true;
        });
    }

    /**
     * Renames onto a file of our own. For a helper that watches the file this is the click itself, so it is tried again
     * only when the server has refused it, and not when its answer was lost.
     */
    void replace(GuestPath from, GuestPath to) {
        Retries.whileRefused(() -> connection.sftp("renaming " + from + " to " + to, sftp -> {
            sftp.rename(from.sftp(), to.sftp());
            return true;
        }));
    }

    private void put(GuestPath path, byte[] content, int mode) {
        change("writing " + path, sftp -> {
            sftp.put(new ByteArrayInputStream(content), path.sftp(), mode);
            return true;
        });
    }

    private void change(String what, Connection.SftpCall<Object> call) {
        call(what, call);
    }

    private <T> T call(String what, Connection.SftpCall<T> call) {
        return Retries.idempotent(() -> connection.sftp(what, call));
    }

    private static Optional<Stat> stat(ChannelSftp sftp, GuestPath path) throws SftpException, IOException {
        return ifThere(() -> {
            SftpATTRS attributes = sftp.stat(path.sftp());
            return new Stat(attributes.getSize(), Integer.toUnsignedLong(attributes.getMTime()), attributes.isDir());
        });
    }

    private interface OnFile<T> {
        T get() throws SftpException, IOException;
    }

    private static <T> Optional<T> ifThere(OnFile<T> call) throws SftpException, IOException {
        try {
            return Optional.of(call.get());
        } catch (SftpException e) {
            if (e.id == ChannelSftp.SSH_FX_NO_SUCH_FILE) {
                return Optional.empty();
            }
            throw e;
        }
    }
}
