package sots.replayd.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import sots.replayd.lab.LabSettings;
import sots.replayd.store.Refusal;

class LabConfigTest {
    private static final String SMALLEST = "vms:\n  - id: 140\n    ssh:\n      host: guest\n";

    @TempDir
    Path folder;

    private LabConfig read(String text) throws IOException {
        return LabConfig.read(Files.writeString(folder.resolve("lab.yml"), text));
    }

    @Test
    void theDefaultsAreTheLabsPathsAndNames() throws IOException {
        LabSettings lab = read(SMALLEST).lab();
        assertThat(lab.game().saves().sftp()).isEqualTo("/C:/SOTS/SavedGames");
        assertThat(lab.helper().file().toString()).isEqualTo("C:\\SOTS\\ui\\cmd.txt");
        assertThat(List.of(lab.game().task(), lab.helper().taskInUse())).containsExactly("SOTS", "SOTSUI");
        assertThat(List.of(
                        lab.deadlines().launch(),
                        lab.deadlines().load(),
                        lab.deadlines().turn()))
                .extracting(Duration::toMinutes)
                .containsExactly(5L, 3L, 10L);
        assertThat(lab.hypervisor().ssh()).isNull();
    }

    @Test
    void aFileFromNotepadWithEitherSlashIsTheSameFile() throws IOException {
        LabConfig clean = read(SMALLEST + "game:\n  folder: D:/Games/SotS (GOG)\nhelper:\n  kind: bundled\n");
        assertThat(read("\uFEFF"
                        + (SMALLEST + "\nGame:\n  Folder: D:\\Games\\SotS (GOG)\\\n  task:\nhelper:\n  kind: Bundled\n")
                                .replace("\n", "\r\n")))
                .isEqualTo(clean);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            deadlines: { lunch: 5m }        | lab.yml:5: unknown key deadlines.lunch
            deadline: { launch: 5m }        | lab.yml:5: unknown key deadline.launch
            deadlines: { launch: soon }     | lab.yml:5: "soon" is not a value for deadlines.launch
            deadlines: { launch: 300 }      | deadlines.launch must be from 1s to a day, written with its unit
            game: { task: a&calc }          | game.task must be a task's name
            game: { folder: SOTS }          | is not a full Windows path
            game: { folder: "C:\\SOTS" }    | put no double quotes around a Windows path
            notify: { command: tee -a log } | notify.command is a program and its arguments as a list
            hypervisor: { ssh: { port: 2 } } | ssh.host must be a host name
            hypervisor: { ssh: { host: -oX } } | ssh.host must be a host name
            """)
    void aMistakeIsRefusedInOneLine(String line, String message) {
        assertThatThrownBy(() -> read(SMALLEST + line))
                .isInstanceOf(Refusal.class)
                .hasMessageContaining(message)
                .hasMessageNotContaining("\n");
    }

    @Test
    void aLabNeedsAVm() {
        assertThatThrownBy(() -> read("")).hasMessageContaining("vms must list at least one VM");
    }
}
