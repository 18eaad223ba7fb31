package sots.replayd.lab.lease;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import sots.replayd.LabTest;
import sots.replayd.TestLab;
import sots.replayd.lab.Fixtures;
import sots.replayd.lab.LabSettings;
import sots.replayd.lab.guest.Vm;
import sots.replayd.sim.SimSettings;
import sots.replayd.store.AtomicFiles;
import sots.replayd.store.Json;

/** A lease that a dead daemon has left: whole or damaged, and of this format or the first. */
@LabTest
class LeftLeaseTest {
    /** The home that the first release's lease in the resources names. */
    private static final String HOME = "0123456789abcdef";

    private final List<String> notes = new ArrayList<>();
    private TestLab lab;
    private Vm vm;
    private Leases ours;
    private Map<String, String> before;

    enum Damage {
        CUT_IN_A_LINE,
        CUT_AFTER_THE_FIRST_LINE,
        ZERO_FILLED,
        DELETED;

        void strike(Path journal) throws IOException {
            byte[] whole = Files.readAllBytes(journal);
            switch (this) {
                case CUT_IN_A_LINE -> Files.write(journal, Arrays.copyOf(whole, whole.length / 2));
                case CUT_AFTER_THE_FIRST_LINE ->
                    Files.write(journal, Arrays.copyOf(whole, new String(whole, UTF_8).indexOf('\n', 1)));
                case ZERO_FILLED -> Files.write(journal, new byte[whole.length]);
                case DELETED -> Files.delete(journal);
            }
        }
    }

    @BeforeEach
    void connect(@TempDir Path folder) {
        lab = TestLab.bare(folder, SimSettings.defaults());
        before = lab.guestFiles();
        vm = Fixtures.vm(lab.sim.config());
        ours = new Leases(vm, HOME, "1");
    }

    @AfterEach
    void stop() {
        vm.close();
        lab.close();
    }

    private void leaveALease() {
        LabSettings.Game game = vm.settings().game();
        Lease lease = ((Leases.Granted) ours.take("run 1", notes::add)).lease();
        lease.install(game.dll(), "the test DLL".getBytes(UTF_8));
        lease.install(game.shimConfig(), "hooks=replace".getBytes(UTF_8));
        lease.empty(game.saves(), Set.of());
        lease.install(game.saves().resolve("replayd.sav"), "the input".getBytes(UTF_8));
    }

    private void leaveALeaseOfTheFirstRelease() {
        List.of("binkw32.dll", "shim.cfg", "ui/cmd.txt", "SavedGames")
                .forEach(name -> AtomicFiles.deleteTree(lab.game(name)));
        TestLab.copy(Path.of("src/test/resources/released-lease"), lab.game(""));
    }

    private void assertThatTheGuestHasItsOwnFilesBack() {
        assertThat(lab.guestFiles()).containsAllEntriesOf(before);
        assertThat(lab.game("replayd-lease")).doesNotExist();
        assertThat(notes).isNotEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void aDamagedJournalStrandsNothing(Damage damage) throws IOException {
        leaveALease();
        damage.strike(Fixtures.holdersFolder(lab).resolve("journal.jsonl"));
        Damage.ZERO_FILLED.strike(lab.game("replayd-lease/journal.jsonl"));
        assertThat(new Leases(vm, "another home", "1").recover(notes::add)).isPresent();
        assertThat(ours.recover(notes::add)).isEmpty();
        assertThatTheGuestHasItsOwnFilesBack();
        assertThat(lab.game("shim.cfg.found-by-replayd")).hasContent("hooks=replace");
    }

    @ParameterizedTest
    @EnumSource
    void norDoesOneOfTheFirstRelease(Damage damage) throws IOException {
        leaveALeaseOfTheFirstRelease();
        damage.strike(lab.game("replayd-lease/journal.jsonl"));
        assertThat(ours.holder()).isPresent();
        assertThat(ours.revoke(notes::add)).isEmpty();
        assertThatTheGuestHasItsOwnFilesBack();
    }

    @Test
    void aLeaseOfTheFirstReleaseIsRestoredWholeByItsHome() throws IOException {
        leaveALeaseOfTheFirstRelease();
        Files.writeString(lab.game("replayd-lease/upload"), "an upload that was cut short");
        assertThat(new Leases(vm, "another home", "1").recover(notes::add).map(Holder::name))
                .contains("run 1 of re's replayd");
        assertThat(ours.recover(notes::add)).isEmpty();
        assertThat(lab.guestFiles()).isEqualTo(before);
        assertThat(notes).isEmpty();
    }

    /** That release reads this one entry, and restores the lease only if it names its home. */
    @Test
    void theFirstReleaseFindsAHolderWhereItLooks() throws IOException {
        leaveALease();
        assertThat(Json.lines(Files.readAllBytes(lab.game("replayd-lease/journal.jsonl")), Journal.JournalEntry.class))
                .singleElement()
                .isInstanceOfSatisfying(Journal.Taken.class, taken -> {
                    assertThat(taken.format()).isEqualTo(1);
                    assertThat(taken.holder()).isEqualTo("run 1");
                    assertThat(taken.home()).isNotEqualTo(HOME);
                });
    }

    @Test
    void theNextContactMendsAGameFolderWithNoDll() throws IOException {
        leaveALease();
        // As after a kill between the two renames of an install.
        Files.move(lab.game("binkw32.dll"), Fixtures.holdersFolder(lab).resolve("sorting/binkw32.dll"));
        assertThat(ours.recover(notes::add)).isEmpty();
        assertThat(lab.guestFiles()).isEqualTo(before);
    }

    @Test
    void whatIsAsideCanBeCopiedOverTheGamesFolderByHand() throws IOException {
        leaveALease();
        for (String name : List.of("binkw32.dll", "shim.cfg", "SavedGames/replayd.sav")) {
            Files.delete(lab.game(name));
        }
        TestLab.copy(Fixtures.holdersFolder(lab).resolve("aside-1"), lab.game(""));
        AtomicFiles.deleteTree(lab.game("replayd-lease"));
        assertThat(lab.guestFiles()).isEqualTo(before);
    }
}
