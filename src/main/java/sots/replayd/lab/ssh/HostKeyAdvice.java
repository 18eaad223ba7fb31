package sots.replayd.lab.ssh;

import com.jcraft.jsch.HostKey;
import com.jcraft.jsch.JSch;
import com.jcraft.jsch.JSchChangedHostKeyException;
import com.jcraft.jsch.JSchHostKeyException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import sots.replayd.store.ShellWords;

/** Says what is wrong with a host's key, and the command that settles it. */
final class HostKeyAdvice {
    private HostKeyAdvice() {}

    /** @param offered the key that the host has shown */
    static String of(SshTarget target, JSchHostKeyException e, @Nullable HostKey offered) {
        Path file = target.knownHosts().getFirst().toAbsolutePath();
        String fingerprint = "";
        String printKey = scan(target);
        // ssh-keyscan cannot reach a host that is behind a jump host.
        if (target.jump() != null && offered != null) {
            fingerprint = " (" + offered.getFingerPrint(new JSch()) + ")";
            printKey = ShellWords.of("echo", target.keyName(), offered.getType(), offered.getKey());
        }
        // The echo adds a newline, in case the file's last line has none.
        String trust = ShellWords.of("mkdir", "-p", file.resolveSibling("")) + " && (echo; " + printKey + ") >> "
                + ShellWords.of(file);
        if (!(e instanceof JSchChangedHostKeyException)) {
            return "the host key of " + target + " is not known. Check its fingerprint" + fingerprint
                    + " at the console, and run: " + trust;
        }
        return "the host key of " + target + " has CHANGED" + fingerprint + ". If you know why, run: "
                + target.knownHosts().stream()
                        .filter(Files::exists)
                        .map(known -> ShellWords.of("ssh-keygen", "-R", target.keyName(), "-f", known) + "; ")
                        .collect(Collectors.joining())
                + trust;
    }

    private static String scan(SshTarget target) {
        return ShellWords.of("ssh-keyscan", "-p", target.port(), target.host())
                + (target.hostKeyAlias() == null
                        ? ""
                        : " | " + ShellWords.of("awk", "-v", "name=" + target.hostKeyAlias(), "{ $1 = name } 1"));
    }
}
