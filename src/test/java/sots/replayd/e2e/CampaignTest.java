package sots.replayd.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import sots.replayd.LabTest;
import sots.replayd.Launched;
import sots.replayd.TestLab;
import sots.replayd.bench.Campaign;
import sots.replayd.plan.Verdict;
import sots.replayd.sim.Fault;
import sots.replayd.sim.Quirk;
import sots.replayd.sim.SimSettings;

@LabTest
class CampaignTest {
    private static final String CLASSES = System.getProperty("java.class.path");

    @TempDir
    Path folder;

    /** At twice the usual rate, so that so short a campaign meets some faults. */
    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4})
    void underEveryFaultNoVerdictAndNoRootIsWrong(long seed) throws Exception {
        Campaign campaign = new Campaign(TestLab::serve, Fault.parse(List.of("all=0.04")), true);
        campaign.lab(folder, seed, 6);
        assertThat(campaign.wrong).isEmpty();
        assertThat(campaign.unfinished).isEmpty();
        assertThat(campaign.struck).isNotEmpty();
    }

    @Test
    void theCampaignFailsADaemonThatLeavesOldAutosavesInPlace() throws Exception {
        takeOut("SavesFolder", "lease.empty(folder, Set.of(INPUT));", "");
        assertThatTheCampaignFails(Fault.STALE_AUTOSAVE);
    }

    /** The pre-turn save is compared whole, its turn too, so that check must go with the other. */
    @Test
    void theCampaignFailsADaemonThatTakesAutosavesOfAnyTurn() throws Exception {
        takeOut("SavesFolder", "pulled.save.turn() != turn", "false");
        takeOut("AttemptPlayer", "preTurn.equals(job.preTurn())", "true");
        assertThatTheCampaignFails(Fault.DOUBLE_END_TURN);
    }

    /** Compiles a class of the package {@code vm} without one of its checks. */
    private void takeOut(String name, String check, String instead) throws IOException {
        String source = Files.readString(Path.of("src/main/java/sots/replayd/vm", name + ".java"));
        assertThat(source).containsOnlyOnce(check);
        Path mutant = Files.writeString(folder.resolve(name + ".java"), source.replace(check, instead));
        String[] options = {"-proc:none", "-cp", CLASSES, "-d", folder.toString(), mutant.toString()};
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, options))
                .isZero();
    }

    private void assertThatTheCampaignFails(Fault fault) throws Exception {
        List<String> java = Launched.java().stream()
                .map(word -> word.equals(CLASSES) ? folder + ":" + CLASSES : word)
                .toList();
        Campaign mutant = new Campaign(lab -> Launched.daemon(java, lab), Map.of(fault, 1.0), false);
        mutant.lab(folder.resolve("mutant"), 6, 3);
        assertThat(mutant.wrong).isNotEmpty();

        Campaign whole = new Campaign(TestLab::serve, Map.of(fault, 1.0), false);
        whole.lab(folder.resolve("whole"), 6, 3);
        assertThat(whole.wrong).as("the same campaign with every check").isEmpty();
    }

    @Test
    void aNoisyGameIsUnstableAndNeverDiverged() {
        try (TestLab lab = TestLab.start(folder, SimSettings.defaults().withFaults(Map.of(Fault.NOISY_TURN, 1.0)))) {
            lab.verify(Verdict.UNSTABLE, lab.dll(), "hooks=replace");
            lab.verify(Verdict.UNSTABLE, lab.dll(), "hooks=replace", "--continuous");
        }
    }

    @ParameterizedTest
    @EnumSource(Quirk.class)
    void noQuirkOfASiteChangesAVerdict(Quirk quirk) {
        try (TestLab lab = TestLab.start(folder, SimSettings.defaults().withQuirks(Set.of(quirk)))) {
            Map<String, String> before = lab.guestFiles();
            lab.vm().strike(Fault.CRASH, 2, 1);
            lab.vm().strike(Fault.MONITOR_ERROR, 3, 1);
            assertThat(lab.verify(Verdict.DIVERGED, lab.dll(TestLab.bug(3, TestLab.MOVE)), "hooks=replace")
                            .divergence()
                            .turn())
                    .isEqualTo(3);
            assertThat(lab.guestFiles()).isEqualTo(before);
        }
    }
}
