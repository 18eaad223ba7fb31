package sots.replayd.lab;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import com.jcraft.jsch.AgentIdentityRepository;
import com.jcraft.jsch.AgentProxyException;
import com.jcraft.jsch.Identity;
import com.jcraft.jsch.JSch;
import com.jcraft.jsch.JSchChangedHostKeyException;
import com.jcraft.jsch.JSchException;
import com.jcraft.jsch.JSchHostKeyException;
import com.jcraft.jsch.SSHAgentConnector;
import com.jcraft.jsch.Session;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** Logs in with a key or the agent, to a host whose key is known, and says how to mend it when that fails. */
final class SshLogin {
    private static final int KEEP_ALIVE_MILLIS = 15_000;

    private SshLogin() {}

    static Session open(String name, SshTarget target, Duration deadline) {
        try {
            Session session = client(target).getSession(target.user(), target.host(), target.port());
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
            throw new LabFault(LabFault.Kind.LASTING, name + ": " + aboutHostKey(target, e), e);
        } catch (JSchException | IOException e) {
            if (String.valueOf(e.getMessage()).startsWith("Auth ")) {
                throw new LabFault(
                        LabFault.Kind.LASTING,
                        name + ": " + target + " refused our keys "
                                + target.identities().stream()
                                        .filter(Files::exists)
                                        .toList()
                                + "; check ssh.user and ssh.identity-file. A key with a passphrase must be in ssh-agent, and"
                                + " a Windows administrator's goes in C:\\ProgramData\\ssh\\administrators_authorized_keys",
                        e);
            }
            throw new LabFault(
                    LabFault.Kind.PASSING,
                    name + " is unreachable at " + target + ": "
                            + requireNonNullElse(e.getCause(), e).getMessage(),
                    e);
        }
    }

    private static JSch client(SshTarget target) throws JSchException, IOException {
        JSch client = new JSch();
        StringBuilder knownHosts = new StringBuilder();
        for (Path file : target.knownHosts()) {
            if (Files.exists(file)) {
                knownHosts.append(Files.readString(file, ISO_8859_1)).append('\n');
            }
        }
        client.setKnownHosts(new ByteArrayInputStream(knownHosts.toString().getBytes(ISO_8859_1)));
        for (Path file : target.identities()) {
            if (Files.exists(file)) {
                client.addIdentity(file.toString());
            }
        }
        for (Identity identity : target.agent() ? agentIdentities() : List.<Identity>of()) {
            client.addIdentity(identity, null);
        }
        return client;
    }

    private static List<Identity> agentIdentities() {
        try {
            return new AgentIdentityRepository(new SSHAgentConnector()).getIdentities();
        } catch (AgentProxyException noAgent) {
            return List.of();
        }
    }

    private static String aboutHostKey(SshTarget target, JSchHostKeyException e) {
        Path file = target.knownHosts().get(0);
        String trust = "ssh-keyscan -p " + target.port() + " " + target.host()
                + (target.hostKeyAlias() == null ? "" : " | sed 's/^[^ ]*/" + target.hostKeyAlias() + "/'") + " >> '"
                + file + "'";
        return e instanceof JSchChangedHostKeyException
                ? "the host key of " + target + " has CHANGED. If you know why, run: ssh-keygen -R '" + target.keyName()
                        + "' -f '" + file + "' && " + trust
                : "the host key of " + target + " is not known. Check its fingerprint at the console, and run: "
                        + trust;
    }
}
