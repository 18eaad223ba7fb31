package sots.replayd.lab.ssh;

import com.jcraft.jsch.ChannelSftp;
import com.jcraft.jsch.SftpATTRS;
import com.jcraft.jsch.SftpException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Optional;
import sots.replayd.lab.GuestPath;
import sots.replayd.lab.LabFault;
import sots.replayd.lab.ssh.SftpFiles.Stat;

/** One try of a call of {@link SftpFiles}, and what the server's refusal of it means. */
final class SftpSteps {
    private SftpSteps() {}

    static boolean triedRmdir(ChannelSftp sftp, GuestPath path) throws SftpException {
        try {
            sftp.rmdir(path.sftp());
            return true;
        } catch (SftpException e) {
            if (!Connection.isRefusal(e)) {
                throw e;
            }
            return false;
        }
    }

    /** False if the new name is taken. True if the file was renamed, by this try or an earlier one. */
    static boolean renameUnlessTaken(ChannelSftp sftp, GuestPath from, GuestPath to) throws SftpException, IOException {
        try {
            PlainRename.send(sftp, from, to);
            return true;
        } catch (SftpException e) {
            if (!Connection.isRefusal(e) || stat(sftp, to).isEmpty()) {
                throw e;
            }
            return stat(sftp, from).isEmpty();
        }
    }

    static boolean renameIfThere(ChannelSftp sftp, GuestPath from, GuestPath to) throws SftpException, IOException {
        return ifThere(() -> {
                    sftp.rename(from.sftp(), to.sftp());
                    return true;
                })
                .isPresent();
    }

    /**
     * Uploads a file. The server gives no reason for a failure, so one after the file was opened is taken for a full
     * disk.
     */
    static boolean put(ChannelSftp sftp, String host, GuestPath path, byte[] content, int mode) throws SftpException {
        ByteArrayInputStream unsent = new ByteArrayInputStream(content);
        try {
            sftp.put(unsent, path.sftp(), mode);
            return true;
        } catch (SftpException e) {
            if (!Connection.isRefusal(e) || unsent.available() == content.length) {
                throw e;
            }
            // JSch leaves the replies to its later writes unread. A LabFault closes the connection, which drops them.
            throw new LabFault(
                    LabFault.Severity.LASTING,
                    host + ": " + path + " was opened, but writing " + content.length + " bytes to it failed ("
                            + e.getMessage() + "); the guest's disk is most likely full, so make room on it",
                    e);
        }
    }

    static Optional<Stat> stat(ChannelSftp sftp, GuestPath path) throws SftpException, IOException {
        return ifThere(() -> {
            SftpATTRS attributes = sftp.stat(path.sftp());
            return new Stat(attributes.getSize(), Integer.toUnsignedLong(attributes.getMTime()), attributes.isDir());
        });
    }

    interface OnFile<T> {
        T get() throws SftpException, IOException;
    }

    static <T> Optional<T> ifThere(OnFile<T> call) throws SftpException, IOException {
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
