package sots.replayd.sim.disk;

import java.io.IOException;
import java.nio.channels.Channel;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.CopyOption;
import java.nio.file.LinkOption;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.util.Collection;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.sshd.common.util.buffer.Buffer;
import org.apache.sshd.server.session.ServerSession;
import org.apache.sshd.sftp.server.FileHandle;
import org.apache.sshd.sftp.server.SftpEventListener;
import org.apache.sshd.sftp.server.SftpSubsystemProxy;
import sots.replayd.sim.ssh.FolderSftp;

/** Serves a {@link Disk} as Win32-OpenSSH does, under {@code /C:/}. */
public final class WindowsSftp extends FolderSftp implements SftpEventListener {
    public static final String HOME = "C:/Users/re";

    private final Disk disk;
    private final boolean statLags;
    private final Map<Channel, Disk.Handle> handles = new ConcurrentHashMap<>();

    /** With {@code statLags}, a file that a program is writing has size 0 until it is closed. */
    public WindowsSftp(Disk disk, boolean statLags) {
        super(disk.root());
        this.disk = disk;
        this.statLags = statLags;
    }

    @Override
    public Path resolveLocalFilePath(SftpSubsystemProxy sftp, Path root, String name) throws IOException {
        return disk.find(name.matches("([/\\\\]|[A-Za-z]:).*") ? name : HOME + "/" + name);
    }

    @Override
    public void putRemoteFileName(SftpSubsystemProxy sftp, Path path, Buffer reply, String name, boolean shortName) {
        reply.putString(name.replace(disk.root().toString(), "/C:"));
    }

    @Override
    public SeekableByteChannel openFile(
            SftpSubsystemProxy sftp,
            FileHandle fileHandle,
            Path file,
            String id,
            Set<? extends OpenOption> options,
            FileAttribute<?>... attributes)
            throws IOException {
        boolean writes = options.contains(StandardOpenOption.WRITE) || options.contains(StandardOpenOption.APPEND);
        Disk.Handle handle = disk.open(file, writes ? Sharing.UPLOAD : Sharing.DOWNLOAD);
        try {
            FileChannel channel = FileChannel.open(file, options);
            handles.put(channel, handle);
            return channel;
        } catch (IOException | RuntimeException e) {
            handle.close();
            throw e;
        }
    }

    @Override
    public void writing(
            ServerSession session, String id, FileHandle file, long offset, byte[] data, int start, int length)
            throws IOException {
        if (length > disk.free()) {
            throw new IOException("there is not enough space on the disk");
        }
    }

    @Override
    public void closeFile(
            SftpSubsystemProxy sftp,
            FileHandle fileHandle,
            Path file,
            String id,
            Channel channel,
            Set<? extends OpenOption> options)
            throws IOException {
        Disk.Handle handle = handles.remove(channel);
        try (handle) {
            channel.close();
        }
    }

    @Override
    public NavigableMap<String, Object> resolveReportedFileAttributes(
            SftpSubsystemProxy sftp, Path file, int flags, NavigableMap<String, Object> actual, LinkOption... options) {
        var reported = new TreeMap<>(actual);
        if (statLags && disk.isBeingWritten(file)) {
            reported.put("size", 0L);
        }
        return reported;
    }

    @Override
    public void renameFile(SftpSubsystemProxy sftp, Path from, Path to, Collection<CopyOption> options)
            throws IOException {
        disk.rename(from, to, options.toArray(CopyOption[]::new));
    }

    @Override
    public void removeFile(SftpSubsystemProxy sftp, Path path, boolean directory) throws IOException {
        disk.delete(path);
    }
}
