package sots.replayd.lab.lease;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import sots.replayd.LabTest;
import sots.replayd.TestLab;
import sots.replayd.lab.LabSettings;
import sots.replayd.lab.guest.Vm;
import sots.replayd.server.LabConfig;
import sots.replayd.sim.SimSettings;
import sots.replayd.waiting.Stopped;

/** Stops a lease's work after each message that it sends, as a kill would, and then its restore too. */
@LabTest
class InterruptedLeaseTest {
    private static final String HOME = "0123456789abcdef";
    private static final int STRIDE = 3;

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2})
    void whereverItIsCutShortTheGuestsFilesComeBack(int offset) throws Exception {
        try (TestLab lab = TestLab.bare(folder, SimSettings.defaults());
                Tripwire wire = new Tripwire(lab)) {
            Map<String, String> before = lab.guestFiles();
            Random random = new Random(offset);
            int messages = 1 + offset;
            for (; wire.cutsShort(messages, InterruptedLeaseTest::use); messages += STRIDE) {
                wire.cutsShort(1 + random.nextInt(60), InterruptedLeaseTest::recover);
                if (Files.exists(lab.game("SavedGames/replayd.sav"))) {
                    assertThat(lab.game("binkw32.dll"))
                            .as("while other files wait to be removed")
                            .exists();
                }
                wire.cutsShort(Integer.MAX_VALUE, InterruptedLeaseTest::recover);
                assertThat(lab.guestFiles())
                        .as("cut after %d messages", messages)
                        .isEqualTo(before);
            }
            assertThat(messages).isGreaterThan(100);
            assertThat(lab.guestFiles()).isEqualTo(before);
        }
    }

    private static void use(Vm vm) {
        LabSettings.Game game = vm.settings().game();
        Lease lease = ((Leases.Granted) new Leases(vm, HOME, "1").take("test", InterruptedLeaseTest::noNotes)).lease();
        lease.install(game.dll(), "first".getBytes(UTF_8));
        lease.install(game.dll(), "second".getBytes(UTF_8));
        lease.clearForGame(game.saves().resolve("(Autosave).sav"));
        lease.empty(game.saves(), Set.of());
        lease.install(game.saves().resolve("replayd.sav"), new byte[100]);
        assertThat(lease.release(InterruptedLeaseTest::noNotes)).isTrue();
    }

    private static void recover(Vm vm) {
        assertThat(new Leases(vm, HOME, "1").recover(InterruptedLeaseTest::noNotes))
                .isEmpty();
    }

    private static void noNotes(String note) {
        throw new AssertionError(note);
    }

    /** A relay to the guest that goes dead once it has passed on so many messages. */
    private static final class Tripwire implements AutoCloseable {
        private final ServerSocket listener = new ServerSocket(0, 5, InetAddress.getLoopbackAddress());
        private final ExecutorService threads = Executors.newCachedThreadPool();
        private final int guestPort;
        private final LabSettings settings;

        Tripwire(TestLab lab) throws IOException {
            guestPort = LabConfig.read(lab.sim.config())
                    .lab()
                    .vms()
                    .getFirst()
                    .ssh()
                    .port();
            Path knownHosts = lab.sim.config().resolveSibling("known_hosts");
            Files.writeString(
                    knownHosts, Files.readString(knownHosts).replace(":" + guestPort, ":" + listener.getLocalPort()));
            lab.configure(yaml -> yaml.replace("port: " + guestPort, "port: " + listener.getLocalPort()));
            settings = LabConfig.read(lab.sim.config()).lab();
        }

        boolean cutsShort(int messages, Consumer<Vm> work) throws Exception {
            AtomicInteger left = new AtomicInteger(Integer.MAX_VALUE);
            Future<?> relay;
            boolean cut = false;
            try (Vm vm = new Vm(settings, settings.vms().getFirst())) {
                relay = threads.submit(() -> relay(left, vm));
                vm.files().exists(settings.game().folder());
                left.set(messages);
                try {
                    work.accept(vm);
                } catch (Stopped e) {
                    cut = true;
                }
            }
            relay.get();
            return cut;
        }

        private Void relay(AtomicInteger left, Vm vm) throws Exception {
            try (Socket client = listener.accept();
                    Socket guest = new Socket(InetAddress.getLoopbackAddress(), guestPort)) {
                client.setTcpNoDelay(true);
                guest.setTcpNoDelay(true);
                Future<?> answers = threads.submit(() -> guest.getInputStream().transferTo(client.getOutputStream()));
                byte[] message = new byte[1 << 16];
                try {
                    for (int length; (length = client.getInputStream().read(message)) > 0; ) {
                        if (left.getAndDecrement() <= 0) {
                            vm.stop();
                            break;
                        }
                        guest.getOutputStream().write(message, 0, length);
                    }
                    guest.shutdownOutput();
                    answers.get();
                } catch (IOException | ExecutionException hungUp) {
                    // Either end may close first.
                }
            }
            return null;
        }

        @Override
        public void close() throws IOException {
            listener.close();
            threads.shutdownNow();
        }
    }
}
