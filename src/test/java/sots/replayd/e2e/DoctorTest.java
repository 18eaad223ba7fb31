package sots.replayd.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import sots.replayd.Cli;
import sots.replayd.LabTest;
import sots.replayd.TestLab;
import sots.replayd.sim.Quirk;
import sots.replayd.sim.SimSettings;
import sots.replayd.sim.Trait;

@LabTest
class DoctorTest {
    @TempDir
    Path folder;

    private static List<String> failures(TestLab lab) {
        Cli result = lab.cli("doctor");
        List<String> failures =
                result.out().lines().filter(line -> line.startsWith("FAIL")).toList();
        assertThat(result.exit()).isEqualTo(failures.isEmpty() ? 0 : 3);
        return failures;
    }

    @Test
    void aSoundLabPassesAndIsLeftAsItWas() {
        try (TestLab lab = TestLab.start(
                folder,
                SimSettings.defaults().withQmOverSsh(true).withQuirks(Set.of(Quirk.RUSSIAN, Quirk.POWERSHELL)))) {
            Map<String, String> before = lab.guestFiles();
            assertThat(failures(lab)).isEmpty();
            assertThat(lab.cli("doctor", "--json").json().path("checks")).hasSize(13);
            assertThat(lab.guestFiles()).isEqualTo(before);
        }
    }

    @Test
    void eachFaultIsNamedWithItsRemedy() throws IOException {
        try (TestLab lab = TestLab.bare(folder, SimSettings.defaults())) {
            lab.configure(yaml -> yaml.replaceAll("(?m)^game:.*\\n(  .*\\n)*", "game: { task: Other }\n"))
                    .serve();
            Files.writeString(lab.game("display.cfg"), "windowed 0\r\nwidth 1024\r\nheight 768\r\n");
            Files.writeString(lab.game("shim.cfg"), "hooks=all");
            Files.delete(lab.game("ui/click_helper.ps1"));
            assertThat(String.join("\n", failures(lab)))
                    .hasLineCount(6)
                    .contains(
                            "schtasks /Create /TN Other",
                            "click_helper.ps1, which is not there",
                            "must set windowed 1",
                            "among [Sword of the Stars.exe]",
                            "shim.cfg:1",
                            "replayd calibrate");

            lab.vm().setPowered(false);
            assertThat(String.join("\n", failures(lab))).contains("qm start 140", "the guest of VM 140 is unreachable");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "'windowed 1\nwidth 768\nheight 1024', must set windowed 1",
        "'Windowed = 1\r\nHeight = 768\r\nWidth = 1024', ",
        "'windowed 1\n1024\n768', ",
        "'windowed 1\nresolution 768x1024', must set windowed 1",
        ", there is no C:"
    })
    void displayCfgIsReadByItsKeys(String content, String complaint) throws IOException {
        try (TestLab lab = TestLab.start(folder)) {
            Files.delete(lab.game("display.cfg"));
            if (content != null) {
                Files.writeString(lab.game("display.cfg"), content);
            }
            assertThat(failures(lab)).hasSize(complaint == null ? 0 : 1).allMatch(line -> line.contains(complaint));
        }
    }

    @Test
    void aSleepingDisplayIsWokenAndOneThatStaysBlackFails() {
        try (TestLab lab = TestLab.start(folder, SimSettings.defaults().with(Trait.SLEEPING_DISPLAY))) {
            assertThat(lab.cli("doctor").out()).contains("the display was asleep");
            lab.vm().blackOut();
            assertThat(failures(lab)).anyMatch(line -> line.contains("the screen is black"));
        }
    }

    @Test
    void aHelperTaskIsAdvisedThatMayRunScripts() {
        try (TestLab lab = TestLab.prepared(folder, SimSettings.defaults())
                .configure(yaml -> yaml.replace("kind: lab", "task: Other"))
                .serve()) {
            assertThat(failures(lab)).singleElement().asString().contains("/TN Other", "-ExecutionPolicy Bypass");
        }
    }

    @Test
    void someoneElsesGameFailsTheLease() {
        try (TestLab lab = TestLab.start(folder)) {
            lab.vm().startGame();
            TestLab.await("the game", lab.vm()::gameRunning);
            assertThat(failures(lab))
                    .singleElement()
                    .asString()
                    .contains("lease: held by a game that replayd did not start");
        }
    }
}
