package sots.replayd.lab.lease;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import sots.replayd.LabTest;
import sots.replayd.TestLab;
import sots.replayd.lab.Fixtures;
import sots.replayd.lab.GuestPath;
import sots.replayd.lab.LabFault;
import sots.replayd.lab.LabSettings;
import sots.replayd.lab.guest.Vm;
import sots.replayd.sim.SimSettings;
import sots.replayd.store.AtomicFiles;
import sots.replayd.store.UserFiles;

/** Two daemons and a third writer, interleaved at every SFTP request. {@code -Dseeds=500} runs more. */
@LabTest
class InterleavedLeasesTest {
    private static final String HOME = "0123456789abcdef";
    private static final String OURS = "of a run: ";
    private static final double[] WRITES_PER_REQUEST = {0, 0.03, 0.3};
    private static final List<String> NAMES = List.of(
            "binkw32.dll",
            "shim.cfg",
            "shim.log",
            "ui/cmd.txt",
            "SavedGames/(Autosave).sav",
            "SavedGames/replayd.sav",
            "SavedGames/lab-game.sav");

    @Test
    void everyContentThatTheGuestHadOrWasGivenStillExists(@TempDir Path folder) throws Exception {
        try (TestLab lab = TestLab.bare(folder, SimSettings.defaults())
                        .configure(yaml -> yaml.replaceFirst("call: \\w+", "call: 2m"));
                Vm first = Fixtures.vm(lab.sim.config());
                Vm second = Fixtures.vm(lab.sim.config())) {
            TestLab.copy(lab.game(""), folder.resolve("pristine"));
            for (int seed = 0; seed < Integer.getInteger("seeds", 36); seed++) {
                interleave(lab, first, second, seed);
                AtomicFiles.deleteTree(lab.game(""));
                TestLab.copy(folder.resolve("pristine"), lab.game(""));
            }
        }
    }

    /** A seed seldom hits the one request between a look at a file and its move, so this tries each. */
    @Test
    void aFileThatIsWrittenBeforeAnyOneRequestIsKept(@TempDir Path folder) throws IOException {
        try (TestLab lab = TestLab.bare(folder, SimSettings.defaults());
                Vm vm = Fixtures.vm(lab.sim.config())) {
            GuestPath config = vm.settings().game().shimConfig();
            AtomicInteger left = new AtomicInteger();
            for (int request = 1; left.get() <= 0; request++) {
                Set<String> theirs = ConcurrentHashMap.newKeySet();
                theirs.addAll(contents(lab));
                Lease lease = Fixtures.lease(vm);
                String content = "written before request " + request;
                left.set(request);
                lab.vm().beforeEachSftpRequest(connection -> {
                    if (left.decrementAndGet() == 0) {
                        overwrite(lab.game("shim.cfg"), content, theirs);
                    }
                });
                untilAFault(() -> lease.install(config, (OURS + "a cfg").getBytes(ISO_8859_1)));
                untilAFault(() -> lease.install(config, (OURS + "another").getBytes(ISO_8859_1)));
                assertThat(lease.release(note -> {})).isTrue();
                lab.vm().beforeEachSftpRequest(connection -> {});
                assertThat(contents(lab)).as(content).containsExactlyInAnyOrderElementsOf(theirs);
                Files.deleteIfExists(lab.game("shim.cfg.before-replayd"));
            }
        }
    }

    private static void interleave(TestLab lab, Vm first, Vm second, int seed) throws Exception {
        Random random = new Random(new Random(seed).nextLong());
        Map<String, String> before = lab.guestFiles();
        Set<String> theirs = new HashSet<>(contents(lab));
        String stockDll = text(lab.game("binkw32.dll"));
        double writes = WRITES_PER_REQUEST[seed % WRITES_PER_REQUEST.length];
        Leases holder = new Leases(first, HOME, "1");
        // A clone of the whole disk cannot be told from the home, so it takes the live lease for its own.
        boolean clone = random.nextInt(4) == 0;
        Leases rival = new Leases(second, HOME, clone ? "1" : "2");
        boolean holderForces = random.nextBoolean();

        new Interleaving(lab.vm())
                .run(
                        random,
                        20 + random.nextInt(250),
                        () -> {
                            if (random.nextDouble() < writes) {
                                Path file = lab.game(NAMES.get(random.nextInt(NAMES.size())));
                                overwrite(file, "theirs " + random.nextLong(), theirs);
                            }
                        },
                        () -> {
                            untilAFault(() -> play(first, holder, stockDll));
                            untilAFault(() -> release(holder, holderForces));
                        },
                        () -> {
                            untilAFault(() -> release(rival, !clone));
                            untilAFault(() -> play(second, rival, OURS + "the rival's build"));
                        });

        assertThat(holder.revoke(note -> {})).as("seed %d", seed).isEmpty();
        assertThat(holder.recover(note -> {})).isEmpty();
        assertThat(rival.recover(note -> {})).isEmpty();
        assertThat(contents(lab)).as("seed %d", seed).containsExactlyInAnyOrderElementsOf(theirs);
        assertThat(lab.game("binkw32.dll")).as("seed %d", seed).exists();
        if (writes == 0) {
            assertThat(lab.guestFiles()).as("seed %d", seed).isEqualTo(before);
        }
    }

    /** Two launches. The DLL of the second may be the very one that the guest has. */
    private static void play(Vm vm, Leases leases, String lastDll) {
        if (!(leases.take("a test", note -> {}) instanceof Leases.Granted granted)) {
            return;
        }
        Lease lease = granted.lease();
        LabSettings.Game game = vm.settings().game();
        for (String dll : List.of(OURS + "a build", lastDll)) {
            untilAFault(() -> {
                lease.clearForGame(game.shimLog());
                lease.install(game.dll(), dll.getBytes(ISO_8859_1));
                lease.install(game.shimConfig(), (OURS + "a cfg").getBytes(ISO_8859_1));
                lease.install(vm.settings().helper().file(), (OURS + "a click").getBytes(ISO_8859_1));
                lease.empty(game.saves(), Set.of());
                lease.clearForGame(game.saves().resolve("(Autosave).sav"));
                lease.install(game.saves().resolve("replayd.sav"), (OURS + "a save").getBytes(ISO_8859_1));
            });
        }
        lease.release(note -> {});
    }

    private static void untilAFault(Runnable work) {
        try {
            work.run();
        } catch (LabFault revokedOrInTheWay) {
            // A daemon goes on to its next attempt, or to its restore.
        }
    }

    /** What the third writer overwrites is its own doing. */
    private static void overwrite(Path file, String content, Set<String> theirs) {
        try {
            if (Files.exists(file) && !isACopy(file)) {
                theirs.remove(text(file));
            }
            Files.writeString(file, content);
            theirs.add(content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Whether it is a run's copy of the guest's DLL, which is then aside. */
    private static boolean isACopy(Path file) throws IOException {
        if (!file.endsWith("binkw32.dll")) {
            return false;
        }
        try (Stream<Path> tree = Files.walk(file.getParent())) {
            return tree.filter(other -> other.toString().contains("aside-") && other.endsWith("binkw32.dll"))
                    .anyMatch(other -> text(other).equals(text(file)));
        }
    }

    private static List<String> contents(TestLab lab) throws IOException {
        try (Stream<Path> tree = Files.walk(lab.vm().disk())) {
            return tree.filter(Files::isRegularFile)
                    .map(InterleavedLeasesTest::text)
                    .toList();
        }
    }

    private static String text(Path file) {
        return new String(UserFiles.read(file, 1 << 20), ISO_8859_1);
    }

    private static void release(Leases leases, boolean force) {
        if (force) {
            leases.revoke(_ -> {});
        } else {
            leases.endHold(_ -> true, _ -> {});
        }
    }
}
