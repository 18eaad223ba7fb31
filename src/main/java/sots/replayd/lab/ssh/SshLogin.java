package sots.replayd.lab.ssh;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import com.jcraft.jsch.AgentIdentityRepository;
import com.jcraft.jsch.AgentProxyException;
import com.jcraft.jsch.Identity;
import com.jcraft.jsch.IdentityRepository;
import com.jcraft.jsch.JSch;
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
import java.util.function.Consumer;
import sots.replayd.lab.LabFault;

/** Logs in with a key or the agent, to a host whose key is known, and says how to mend it when that fails. */
final class SshLogin {
    private static final int KEEP_ALIVE_MILLIS = 15_000;

    private final String name;
    private final SshTarget target;
    private final boolean isJump;

    /** @param name of the host at the end of the route */
    SshLogin(String name, SshTarget target, boolean isJump) {
        this.name = name;
        this.target = target;
        this.isJump = isJump;
    }

    /** @param transport tells the session how to reach its host */
    Session open(Consumer<Session> transport, Duration deadline) {
        JSch client = new JSch();
        List<String> keys = addKeys(client, target);
        LoginWatch watch = new LoginWatch();
        try {
            client.setKnownHosts(knownHosts(target));
            Session session = client.getSession(target.user(), target.host(), target.port());
            session.setConfig("StrictHostKeyChecking", "yes");
            session.setConfig("PreferredAuthentications", "publickey");
            session.setHostKeyAlias(target.hostKeyAlias());
            session.setDaemonThread(true);
            session.setLogger(watch);
            transport.accept(session);
            connect(session, deadline);
            // After connect, which would overwrite it with its own timeout.
            session.setServerAliveInterval(KEEP_ALIVE_MILLIS);
            session.setServerAliveCountMax(3);
            return session;
        } catch (JSchException | IOException e) {
            if (watch.isRefusal(e)) {
                throw lasting(target + " refused our keys " + keys + "; " + aboutKeys(), e);
            }
            throw new LabFault(
                    LabFault.Severity.PASSING,
                    who() + " is unreachable at " + target + ": "
                            + (watch.brokeOff()
                                    ? "the connection failed during the login"
                                    : requireNonNullElse(e.getCause(), e).getMessage()),
                    e);
        }
    }

    private void connect(Session session, Duration deadline) throws JSchException {
        try {
            session.connect((int) deadline.toMillis());
        } catch (JSchHostKeyException e) {
            throw lasting(HostKeyAdvice.of(target, e, session.getHostKey()), e);
        } catch (Tunnel.Prohibited e) {
            throw lasting(
                    "the jump host " + target.jump() + " does not allow a tunnel to " + target.host() + ":"
                            + target.port() + "; see AllowTcpForwarding and PermitOpen in its sshd_config, and the"
                            + " options of our key in its authorized_keys",
                    e);
        }
    }

    private String aboutKeys() {
        return isJump
                ? "check its User and IdentityFile in the SSH configuration, as ssh.user and ssh.identity-file are not"
                        + " for jump hosts. A key with a passphrase must be in ssh-agent"
                : "check ssh.user and ssh.identity-file. A key with a passphrase must be in ssh-agent, and a Windows"
                        + " administrator's goes in C:\\ProgramData\\ssh\\administrators_authorized_keys";
    }

    private String who() {
        return isJump ? "a jump host to " + name : name;
    }

    private LabFault lasting(String problem, Exception cause) {
        return new LabFault(LabFault.Severity.LASTING, who() + ": " + problem, cause);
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
}
