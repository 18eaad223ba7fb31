package sots.replayd;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The script that starts the JVM. */
class LauncherTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "17.0.9, verify, 2",
        "1.8.0_412, verify, 2",
        "24, --git-bisect, 128",
        "25, verify, 7",
        "100.0.1, verify, 7",
        "25, --git-bisect, 128"
    })
    void aJavaThatIsOlderOrDoesNotStartIsNeverTakenForAVerdict(String version, String word, int exit) throws Exception {
        Files.writeString(folder.resolve("release"), "JAVA_VERSION=\"" + version + "\"\n");
        Path java = Files.createDirectories(folder.resolve("bin")).resolve("java");
        Files.writeString(java, "#!/bin/sh\nexit 7\n");
        assertThat(java.toFile().setExecutable(true)).isTrue();
        ProcessBuilder launcher = new ProcessBuilder("src/main/dist/bin/replayd", word);
        launcher.environment().put("JAVA_HOME", folder.toString());

        assertThat(launcher.start().waitFor()).isEqualTo(exit);
    }
}
