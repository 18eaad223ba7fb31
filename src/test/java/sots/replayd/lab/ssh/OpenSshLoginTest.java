package sots.replayd.lab.ssh;

import static org.assertj.core.api.Assertions.assertThat;
import static sots.replayd.lab.Fixtures.assertFault;
import static sots.replayd.lab.LabFault.Severity.LASTING;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import sots.replayd.LabTest;
import sots.replayd.Launched;
import sots.replayd.TestLab;
import sots.replayd.Tools;
import sots.replayd.lab.LabSettings;
import sots.replayd.lab.Sshd;
import sots.replayd.sim.SimSettings;
import sots.replayd.waiting.Waiter;

@LabTest
class OpenSshLoginTest {
    @TempDir
    Path folder;

    private Sshd sshd;

    @BeforeEach
    void start() throws IOException {
        Stream.of("ssh", "ssh-keyscan").forEach(Tools::require);
        sshd = new Sshd(folder);
    }

    @AfterEach
    void stop() {
        if (sshd != null) {
            sshd.close();
        }
    }

    private static void logIn(LabSettings.Ssh ssh) {
        Connection connection = new Connection("the guest", ssh, Duration.ofMinutes(1), new Waiter(Duration.ZERO));
        try {
            assertThat(connection.exec("echo in").out()).isEqualTo("in\n");
        } finally {
            connection.disconnect();
        }
    }

    /** The alias "guest", in a file that only an Include reaches. The first value of an option wins. */
    private LabSettings.Ssh alias(String options) throws IOException {
        Path included = Files.writeString(
                folder.resolve("included"), """
                Host guest
                %s
                HostName 127.0.0.1
                Port %d
                User %s
                UserKnownHostsFile %s
                GlobalKnownHostsFile none
                """.formatted(options, sshd.port, Sshd.USER, sshd.knownHosts));
        Path config = Files.writeString(folder.resolve("config"), "Include " + included + "\n");
        return new LabSettings.Ssh("guest", null, null, null, null, config.toString());
    }

    private void assertSettledByItsCommand(LabSettings.Ssh ssh, String words) {
        String message = assertFault(LASTING, () -> logIn(ssh), words);
        assertThat(sshd.logins()).isZero();
        Tools.run("sh", "-c", message.substring(message.indexOf("run: ") + "run: ".length()));
        logIn(ssh);
    }

    @ParameterizedTest
    @ValueSource(strings = {"ed25519", "rsa", "ecdsa"})
    void aKeyOfEachTypeLogsIn(String type) throws IOException {
        logIn(sshd.settings(sshd.authorize(sshd.newKey(type, type, "")), sshd.knownHosts));
        assertThat(sshd.log()).containsIgnoringCase("ssh2: " + type);
    }

    @Test
    void hashedKnownHostsAreRead() {
        Tools.run("ssh-keygen", "-H", "-f", sshd.knownHosts);
        assertThat(sshd.knownHosts).content().startsWith("|1|");
        logIn(sshd.settings(sshd.key, sshd.knownHosts));
    }

    @Test
    void anAliasIsFollowedThroughAnInclude() throws IOException {
        logIn(alias("IdentityFile " + sshd.key));
    }

    @Test
    void aProxyCommandIsRefusedByName() throws IOException {
        LabSettings.Ssh ssh = alias("ProxyCommand false\nIdentityFile " + sshd.key);
        assertFault(LASTING, () -> logIn(ssh), "ProxyCommand", "use ProxyJump", "ssh -L");
        assertThat(sshd.logins()).isZero();
    }

    @Test
    void aRefusedKeyIsNamed() {
        Path stranger = sshd.newKey("stranger", "ed25519", "");
        assertFault(
                LASTING,
                () -> logIn(sshd.settings(stranger, sshd.knownHosts)),
                "refused our keys",
                stranger.toString());
    }

    @Test
    void aFileThatIsNoKeyIsNamedAndDoesNotKeepTheNextKeyOut() throws IOException {
        Path notes = Files.writeString(folder.resolve("notes"), "not a key\n");
        assertFault(LASTING, () -> logIn(sshd.settings(notes, sshd.knownHosts)), notes + " (not a private key");
        logIn(alias("IdentityFile " + notes + "\nIdentityFile " + sshd.key));
    }

    @Test
    void aLockedKeyDoesNotKeepTheNextKeyOut() throws IOException {
        Path locked = sshd.authorize(sshd.newKey("locked", "ed25519", "a passphrase"));
        logIn(alias("IdentityFile " + locked + "\nIdentityFile " + sshd.key));
    }

    @Test
    void anUnknownHostKeyIsSettledByItsCommandThoughTheFolderIsNew() {
        assertSettledByItsCommand(sshd.settings(sshd.key, folder.resolve("re's new folder/hosts")), "is not known");
    }

    @Test
    void anUnknownHostKeyIsSettledByItsCommandThoughTheLastLineHasNoEnd() throws IOException {
        Files.writeString(sshd.knownHosts, "# the lab");
        assertSettledByItsCommand(alias("HostKeyAlias vm140\nIdentityFile " + sshd.key), "is not known");
    }

    @Test
    void aChangedHostKeyIsSettledByItsCommand() throws IOException {
        Path old = sshd.newKey("old", "ed25519", "");
        Files.writeString(sshd.knownHosts, sshd.knownAs(old));
        assertSettledByItsCommand(sshd.settings(sshd.key, sshd.knownHosts), "CHANGED");
        assertThat(sshd.knownHosts).content().doesNotContain(sshd.knownAs(old));
    }

    @Test
    void aChangedHostKeyInASecondFileIsSettledByItsCommand() throws IOException {
        Files.writeString(sshd.knownHosts, sshd.knownAs(sshd.newKey("old", "ed25519", "")));
        assertSettledByItsCommand(
                alias("UserKnownHostsFile " + folder.resolve("first") + " " + sshd.knownHosts + "\nIdentityFile "
                        + sshd.key),
                "CHANGED");
    }

    @ParameterizedTest
    @ValueSource(strings = {"no", "yes"})
    void aKeyWithAPassphraseLogsInThroughTheAgent(String identitiesOnly) throws IOException {
        Path key = sshd.authorize(sshd.newKey("locked", "ed25519", ""));
        LabSettings.Ssh ssh = alias("IdentitiesOnly " + identitiesOnly + "\nIdentityFile " + key);
        Path socket = folder.resolve("agent");
        List<String> withAgent = List.of("env", "SSH_AUTH_SOCK=" + socket);
        Process agent =
                new ProcessBuilder(Tools.require("ssh-agent").toString(), "-D", "-a", socket.toString()).start();
        try (TestLab lab = TestLab.bare(folder, SimSettings.defaults())) {
            TestLab.await("the agent", () -> Files.exists(socket));
            Tools.run("env", withAgent.get(1), "ssh-add", key);
            Tools.run("ssh-keygen", "-p", "-P", "", "-N", "a passphrase", "-f", key);
            assertFault(LASTING, () -> logIn(ssh), "must be in ssh-agent");

            lab.configure(yaml -> yaml.replaceFirst("ssh: .*", "ssh: { host: guest, config: " + ssh.config() + " }"));
            try (Launched daemon = Launched.daemon(
                    Stream.concat(withAgent.stream(), Launched.java().stream()).toList(), lab)) {
                assertThat(lab.cli("doctor").out()).as(daemon.log()).contains("host key: logged in");
            }
        } finally {
            agent.destroy();
        }
    }
}
