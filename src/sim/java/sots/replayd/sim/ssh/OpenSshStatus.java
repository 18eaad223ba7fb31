package sots.replayd.sim.ssh;

import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import org.apache.sshd.sftp.common.SftpConstants;
import org.apache.sshd.sftp.server.SftpErrorStatusDataHandler;
import org.apache.sshd.sftp.server.SftpSubsystemEnvironment;

/** OpenSSH's SFTP server tells of three kinds of error, each with a fixed text. MINA would give away more. */
final class OpenSshStatus implements SftpErrorStatusDataHandler {
    @Override
    public int resolveSubStatus(SftpSubsystemEnvironment sftp, int id, Throwable error, int command, Object... args) {
        if (error instanceof NoSuchFileException || error instanceof NotDirectoryException) {
            return SftpConstants.SSH_FX_NO_SUCH_FILE;
        }
        if (error instanceof AccessDeniedException) {
            return SftpConstants.SSH_FX_PERMISSION_DENIED;
        }
        int status = SftpErrorStatusDataHandler.super.resolveSubStatus(sftp, id, error, command, args);
        return status <= SftpConstants.SSH_FX_FAILURE ? status : SftpConstants.SSH_FX_FAILURE;
    }

    @Override
    public String resolveErrorMessage(
            SftpSubsystemEnvironment sftp, int id, Throwable error, int status, int command, Object... args) {
        return switch (status) {
            case SftpConstants.SSH_FX_EOF -> "End of file";
            case SftpConstants.SSH_FX_NO_SUCH_FILE -> "No such file";
            case SftpConstants.SSH_FX_PERMISSION_DENIED -> "Permission denied";
            default -> "Failure";
        };
    }
}
