package sots.replayd.sim.ssh;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Path;
import org.apache.sshd.sftp.server.SftpFileSystemAccessor;
import org.apache.sshd.sftp.server.SftpSubsystemProxy;

/** Serves one folder of this machine under its real path, and nothing outside it. */
public class FolderSftp implements SftpFileSystemAccessor {
    private final Path folder;

    public FolderSftp(Path folder) {
        this.folder = folder;
    }

    @Override
    public Path resolveLocalFilePath(SftpSubsystemProxy sftp, Path root, String name) throws IOException {
        Path path = folder.resolve(name).normalize();
        if (!path.startsWith(folder)) {
            throw new AccessDeniedException(name);
        }
        return path;
    }

    /** A link could lead out of the folder. */
    @Override
    public void createLink(SftpSubsystemProxy sftp, Path link, Path target, boolean symbolic) throws IOException {
        throw new AccessDeniedException(link.toString());
    }
}
