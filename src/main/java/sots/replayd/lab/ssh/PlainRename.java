package sots.replayd.lab.ssh;

import com.jcraft.jsch.ChannelSftp;
import com.jcraft.jsch.SftpException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import sots.replayd.lab.GuestPath;

/**
 * SFTP's own rename, which the server refuses if the new name is taken. JSch sends posix-rename, which overwrites,
 * whenever the server offers it, and its only switch for that is a private field.
 */
public final class PlainRename {
    private static final VarHandle POSIX = posixSwitch();

    private PlainRename() {}

    public static void send(ChannelSftp sftp, GuestPath from, GuestPath to) throws SftpException {
        boolean offered = (boolean) POSIX.getAndSet(sftp, false);
        try {
            sftp.rename(from.sftp(), to.sftp());
        } finally {
            POSIX.set(sftp, offered);
        }
    }

    private static VarHandle posixSwitch() {
        try {
            return MethodHandles.privateLookupIn(ChannelSftp.class, MethodHandles.lookup())
                    .findVarHandle(ChannelSftp.class, "extension_posix_rename", boolean.class);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("this version of JSch cannot be kept from overwriting files", e);
        }
    }
}
