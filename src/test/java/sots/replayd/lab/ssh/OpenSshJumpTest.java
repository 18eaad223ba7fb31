package sots.replayd.lab.ssh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static sots.replayd.lab.Fixtures.assertFault;
import static sots.replayd.lab.LabFault.Severity.LASTING;
import static sots.replayd.lab.LabFault.Severity.PASSING;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import sots.replayd.LabTest;
import sots.replayd.TestLab;
import sots.replayd.Tools;
import sots.replayd.lab.LabSettings;
import sots.replayd.lab.Sshd;
import sots.replayd.plan.Verdict;
import sots.replayd.server.LabConfig;
import sots.replayd.sim.SimSettings;
import sots.replayd.waiting.Stopped;
import sots.replayd.waiting.Waiter;

/** ProxyJump through real servers, each with a host key and a login key of its own. */
@LabTest
class OpenSshJumpTest {
    private final List<Sshd> servers = new ArrayList<>();
    private final List<Connection> connections = new ArrayList<>();
    private final Waiter waiter = new Waiter(Duration.ZERO);

    @TempDir
    Path folder;

    private Sshd guest;
    private Sshd pve;

    @BeforeEach
    void start() throws IOException {
        List.of("ssh", "ssh-keyscan").forEach(Tools::require);
        guest = server("");
        pve = server("");
    }

    @AfterEach
    void stop() {
        connections.forEach(Connection::disconnect);
        servers.forEach(Sshd::close);
    }

    /** At this level, sshd logs where each tunnel leads. */
    private Sshd server(String more) throws IOException {
        servers.add(new Sshd(folder.resolve("server" + servers.size()), "LogLevel DEBUG1\n" + more));
        return servers.getLast();
    }

    private Connection connection(Duration deadline, String config) throws IOException {
        Path file = Files.writeString(Files.createTempFile(folder, "config", ""), config);
        connections.add(new Connection(
                "the guest", new LabSettings.Ssh("guest", null, null, null, null, file.toString()), deadline, waiter));
        return connections.getLast();
    }

    private Connection connection(String config) throws IOException {
        return connection(Duration.ofMinutes(1), config);
    }

    private String throughPve(String guestOptions, String pveOptions) {
        return guest.alias("guest", "ProxyJump pve\n" + guestOptions) + pve.alias("pve", pveOptions);
    }

    /** The host "guest" or "pve" is at that port instead. */
    private String withPort(String host, int port) {
        return "Host " + host + "\nPort " + port + "\n" + throughPve("", "");
    }

    private static String at(int port) {
        return Sshd.USER + "@127.0.0.1:" + port;
    }

    private void assertReachesTheGuest(Connection connection) {
        assertThat(connection.exec("echo $HOME").out()).isEqualTo(guest.folder + "\n");
    }

    private static void assertTunnel(Sshd from, int port) {
        assertThat(from.log()).contains("target 127.0.0.1 port " + port);
    }

    private void awaitNoSessions() {
        TestLab.await("the sessions to end", () -> servers.stream().allMatch(server -> server.connections() == 0));
    }

    @Test
    void theTrafficGoesThroughTheJumpHostAndEndsWithIt() throws IOException {
        Connection connection = connection(throughPve("", ""));
        assertReachesTheGuest(connection);
        assertTunnel(pve, guest.port);
        assertThat(guest.logins()).isOne();

        pve.dropConnections();
        TestLab.await("the guest to lose its session", () -> guest.connections() == 0);
        Retries.idempotent(() -> connection.exec("true"));
        assertThat(pve.logins()).isEqualTo(2);

        pve.close();
        assertFault(
                PASSING,
                () -> Retries.idempotent(() -> connection.exec("true")),
                "a jump host to the guest is unreachable at " + at(pve.port));
        assertThat(guest.logins()).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void twoHopsAreTakenInOrderAndCarryALargeFile(boolean withCommas) throws IOException {
        Sshd gate = server("");
        Connection connection = connection(guest.alias("guest", withCommas ? "ProxyJump gate,pve" : "ProxyJump pve")
                + pve.alias("pve", withCommas ? "" : "ProxyJump gate")
                + gate.alias("gate", "ProxyJump none"));
        byte[] sent = new byte[8 << 20];
        new Random(1).nextBytes(sent);
        ByteArrayOutputStream back = new ByteArrayOutputStream();
        String file = guest.game.resolve("large").toString();
        assertThat(connection.<byte[]>sftp("a copy", sftp -> {
                    sftp.put(new ByteArrayInputStream(sent), file);
                    sftp.get(file, back);
                    return back.toByteArray();
                }))
                .isEqualTo(sent);
        assertTunnel(gate, pve.port);
        assertTunnel(pve, guest.port);
        connection.disconnect();
        awaitNoSessions();
    }

    @Test
    void theJumpHostsSessionEndsWithTheGuestsWhileNobodyCalls() throws IOException {
        assertReachesTheGuest(connection(throughPve("", "")));
        guest.dropConnections();
        awaitNoSessions();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anUnknownOrChangedHostKeyOfEitherHopIsSettledByItsCommand(boolean ofTheJump) throws IOException {
        Sshd hop = ofTheJump ? pve : guest;
        String lax = "StrictHostKeyChecking no";
        for (String known : List.of("", hop.knownAs(hop.newKey("old", "ed25519", "")))) {
            Files.writeString(hop.knownHosts, known);
            long logins = hop.logins();
            Connection connection = connection(throughPve(lax, lax));
            String message = assertFault(
                    LASTING,
                    () -> connection.exec("true"),
                    "the host key of " + at(hop.port),
                    known.isEmpty() ? "is not known" : "CHANGED");
            assertThat(hop.logins()).isEqualTo(logins);
            assertThat(message.contains("ssh-keyscan")).as(message).isEqualTo(ofTheJump);
            Tools.run("sh", "-c", message.substring(message.indexOf("run: ") + "run: ".length()));
            assertReachesTheGuest(connection);
        }
    }

    @Test
    void aRefusedLoginNamesItsHopAndIsTriedOnce() throws IOException {
        Connection connection = connection(throughPve("", ""));
        Files.writeString(guest.folder.resolve("authorized_keys"), "");
        assertFault(
                LASTING,
                () -> Retries.idempotent(() -> connection.exec("true")),
                "the guest: " + at(guest.port) + " through " + at(pve.port) + " refused our keys");
        assertThat(pve.logins()).isOne();

        Files.writeString(pve.folder.resolve("authorized_keys"), "");
        assertFault(
                LASTING,
                () -> Retries.idempotent(() -> connection.exec("true")),
                "a jump host to the guest: " + at(pve.port) + " refused our keys",
                "IdentityFile");
        assertThat(pve.log().lines().filter(line -> line.startsWith("Connection from")))
                .hasSize(2);
        awaitNoSessions();
    }

    @Test
    void aJumpHostThatHangsUpOnTooManyKeysHasRefusedThem() throws IOException {
        pve = server("MaxAuthTries 1");
        Connection connection = connection(throughPve("", "IdentityFile " + guest.key));
        assertFault(LASTING, () -> connection.exec("true"), at(pve.port) + " refused our keys");
    }

    @Test
    void aJumpHostThatIsLostWhileTheGuestChecksOurKeyIsNoRefusal() throws IOException {
        guest = server("AuthorizedKeysCommand /bin/sleep 600\nAuthorizedKeysCommandUser " + Sshd.USER);
        Files.delete(guest.folder.resolve("authorized_keys"));
        Connection connection = connection(throughPve("", ""));
        FutureTask<?> call = new FutureTask<>(() -> connection.exec("true"));
        new Thread(call).start();
        TestLab.await("our key to be offered", () -> guest.log().contains("method publickey"));
        pve.dropConnections();
        assertThatThrownBy(call::get)
                .cause()
                .hasMessageContaining(at(pve.port))
                .hasFieldOrPropertyWithValue("severity", PASSING);
    }

    @Test
    void aJumpHostThatForbidsTunnelsIsALastingFault() throws IOException {
        pve = server("AllowTcpForwarding no");
        Connection connection = connection(throughPve("", ""));
        assertFault(
                LASTING,
                () -> connection.exec("true"),
                at(pve.port) + " does not allow a tunnel",
                "AllowTcpForwarding");
        awaitNoSessions();
    }

    @Test
    void aGuestThatIsDownIsAPassingFaultOfTheGuest() throws IOException {
        guest.close();
        Connection connection = connection(throughPve("", ""));
        assertFault(
                PASSING,
                () -> connection.exec("true"),
                "the guest is unreachable at " + at(guest.port),
                "the jump host could not connect to it");
        awaitNoSessions();
    }

    @ParameterizedTest
    @ValueSource(strings = {"pve", "guest"})
    void aSilentHopIsNamedAtTheDeadline(String host) throws IOException {
        try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Connection connection = connection(Duration.ofSeconds(10), withPort(host, silent.getLocalPort()));
            assertThat(assertFault(PASSING, () -> connection.exec("true"), "the guest"))
                    .containsPattern("at (the jump host )?" + at(silent.getLocalPort()));
            awaitNoSessions();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"pve", "guest"})
    void stopHangsUpOnASilentHop(String host) throws IOException {
        try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Connection connection = connection(Duration.ofHours(23), withPort(host, silent.getLocalPort()));
            FutureTask<?> call = new FutureTask<>(() -> connection.exec("true"));
            new Thread(call).start();
            try (Socket caller = silent.accept()) {
                caller.setSoTimeout(60_000);
                assertThat(caller.getInputStream().readNBytes(4)).asString().isEqualTo("SSH-");
                waiter.stop();
                connection.abort();
                assertThatThrownBy(call::get).hasCauseInstanceOf(Stopped.class);
                assertThat(caller.getInputStream().readAllBytes()).asString().startsWith("2.0");
            }
            awaitNoSessions();
        }
    }

    @Test
    void theDaemonVerifiesAChainThroughAJumpHost() throws IOException {
        try (TestLab lab = TestLab.prepared(folder, SimSettings.defaults())) {
            LabSettings.Ssh direct =
                    LabConfig.read(lab.sim.config()).lab().vms().getFirst().ssh();
            Path config = Files.writeString(
                    folder.resolve("config"), "Host 127.0.0.1\nProxyJump pve\n" + pve.alias("pve", ""));
            lab.configure(yaml -> yaml.replaceFirst("ssh: \\{", "ssh: { config: " + config + ","))
                    .serve();
            lab.run(Verdict.MATCH, "verify", "main");
            assertTunnel(pve, direct.port());
        }
    }
}
