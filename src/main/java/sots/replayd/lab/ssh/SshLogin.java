package sots.replayd.lab.ssh;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import com.jcraft.jsch.AgentIdentityRepository;
import com.jcraft.jsch.AgentProxyException;
import com.jcraft.jsch.Identity;
import com.jcraft.jsch.IdentityRepository;
import com.jcraft.jsch.JSch;
import com.jcraft.jsch.JSchChangedHostKeyException;
import com.jcraft.jsch.JSchException;
import com.jcraft.jsch.JSchHostKeyException;
import com.jcraft.jsch.SSHAgentConnector;
import com.jcraft.jsch.Session;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import sots.replayd.lab.LabFault;
import sots.replayd.store.ShellWords;

/** Logs in with a key or the agent, to a host whose key is known, and says how to mend it when that fails. */
final class SshLogin {
    private static final int KEEP_ALIVE_MILLIS = 15_000;

    private SshLogin() {}

    static Session open(String name, SshTarget target, Duration deadline) {
        JSch client = new JSch();
        List<String> keys = addKeys(client, target);
        try {
            client.setKnownHosts(knownHosts(target));
            Session session = client.getSession(target.user(), target.host(), target.port());
            session.setConfig("StrictHostKeyChecking", "yes");
            session.setConfig("PreferredAuthentications", "publickey");
            session.setHostKeyAlias(target.hostKeyAlias());
            session.setDaemonThread(true);
            session.connect((int) deadline.toMillis());
            // After connect, which would overwrite it with its own timeout.
            session.setServerAliveInterval(KEEP_ALIVE_MILLIS);
            session.setServerAliveCountMax(3);
            return session;
        } catch (JSchHostKeyException e) {
            throw new LabFault(LabFault.Severity.LASTING, name + ": " + aboutHostKey(target, e), e);
        } catch (JSchException | IOException e) {
            if (String.valueOf(e.getMessage()).startsWith("Auth ")) {
                throw new LabFault(
                        LabFault.Severity.LASTING,
                        name + ": " + target + " refused our keys " + keys
                                + "; check ssh.user and ssh.identity-file. A key with a passphrase must be in ssh-agent, and"
                                + " a Windows administrator's goes in C:\\ProgramData\\ssh\\administrators_authorized_keys",
                        e);
            }
            throw new LabFault(
                    LabFault.Severity.PASSING,
                    name + " is unreachable at " + target + ": "
                            + requireNonNullElse(e.getCause(), e).getMessage(),
                    e);
        }
    }

    private static InputStream knownHosts(SshTarget target) throws IOException {
        StringBuilder lines = new StringBuilder();
        for (Path file : target.knownHosts()) {
            if (Files.exists(file)) {
                lines.append(Files.readString(file, ISO_8859_1)).append('\n');
            }
        }
        return new ByteArrayInputStream(lines.toString().getBytes(ISO_8859_1));
    }

    /** Adds the keys, and returns their names for a message. As with ssh, an unusable key does not block the others. */
    private static List<String> addKeys(JSch client, SshTarget target) {
        List<String> names = new ArrayList<>();
        for (Path file : target.identities().stream().filter(Files::exists).toList()) {
            try {
                client.addIdentity(file.toString());
                names.add(file.toString());
            } catch (JSchException e) {
                names.add(file + (Files.isReadable(file) ? " (not a private key)" : " (not readable)"));
            }
        }
        IdentityRepository keys = client.getIdentityRepository();
        List<Identity> loaded = List.copyOf(keys.getIdentities());
        List<byte[]> named = loaded.stream().map(Identity::getPublicKeyBlob).toList();
        // JSch gives up on all keys at the first locked one that the server would take.
        loaded.stream().filter(Identity::isEncrypted).forEach(locked -> keys.remove(locked.getPublicKeyBlob()));
        for (Identity held : agentIdentities()) {
            if (!target.identitiesOnly()
                    || named.stream().anyMatch(key -> Arrays.equals(key, held.getPublicKeyBlob()))) {
                try {
                    client.addIdentity(held, null);
                    names.add(held.getName() + " (in ssh-agent)");
                } catch (JSchException e) {
                    names.add(held.getName() + " (in ssh-agent: " + e.getMessage() + ")");
                }
            }
        }
        return names;
    }

    private static List<Identity> agentIdentities() {
        try {
            return new AgentIdentityRepository(new SSHAgentConnector()).getIdentities();
        } catch (AgentProxyException noAgent) {
            return List.of();
        }
    }

    private static String aboutHostKey(SshTarget target, JSchHostKeyException e) {
        Path file = target.knownHosts().getFirst().toAbsolutePath();
        // The echo adds a newline, in case the file's last line has none.
        String trust = ShellWords.of("mkdir", "-p", file.resolveSibling("")) + " && (echo; "
                + ShellWords.of("ssh-keyscan", "-p", target.port(), target.host())
                + (target.hostKeyAlias() == null
                        ? ""
                        : " | " + ShellWords.of("awk", "-v", "name=" + target.hostKeyAlias(), "{ $1 = name } 1"))
                + ") >> " + ShellWords.of(file);
        if (!(e instanceof JSchChangedHostKeyException)) {
            return "the host key of " + target + " is not known. Check its fingerprint at the console, and run: "
                    + trust;
        }
        return "the host key of " + target + " has CHANGED. If you know why, run: "
                + target.knownHosts().stream()
                        .filter(Files::exists)
                        .map(known -> ShellWords.of("ssh-keygen", "-R", target.keyName(), "-f", known) + "; ")
                        .collect(Collectors.joining())
                + trust;
    }
}
