package sots.replayd;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import sots.replayd.plan.Verdict;
import sots.replayd.sim.SimSettings;
import sots.replayd.store.Home;

/** The packaged archive, unpacked as a user installs it. */
@Timeout(300)
class ArchiveIT {
    private static final String SSH_SERVER = "org/apache/sshd/server/SshServer.class";

    @TempDir
    static Path folder;

    private static Path installed;
    private static String replayd;

    @BeforeAll
    static void unpack() {
        Tools.run("tar", "-xzf", "target/replayd.tar.gz", "-C", folder);
        installed = folder.resolve("replayd");
        replayd = installed.resolve("bin/replayd").toString();
    }

    @Test
    void theDaemonServesWithNoSimulatorAndNoSshServerOnItsClassPath() throws IOException {
        Home home = new Home(folder.resolve("home"));
        Path lab = folder.resolve("lab");
        try (Launched sim = launch(home, "sim", "--dir", lab)) {
            awaitLine(sim, "the simulated lab is ready");
            try (Launched daemon = launch(home, "serve", "--config", lab.resolve("lab.yml"), "--port", 0)) {
                awaitLine(daemon, "The dashboard is at");
                List<String> simulator = new ArrayList<>(List.of(SSH_SERVER));
                simulator.addAll(filesOf("src/sim/java"));
                simulator.addAll(filesOf("src/sim/resources"));
                try (URLClassLoader simPath = classPathOf(sim);
                        URLClassLoader daemonPath = classPathOf(daemon)) {
                    assertThat(simulator).allMatch(name -> simPath.findResource(name) != null);
                    assertThat(simulator).noneMatch(name -> daemonPath.findResource(name) != null);
                }
            }
        }
    }

    @Test
    void theDaemonStaysSmallWhileItPlaysLargeSaves() throws IOException {
        try (TestLab lab = TestLab.prepared(folder.resolve("large"), SimSettings.defaults());
                Launched daemon = Launched.daemon(List.of(replayd), lab)) {
            lab.run(Verdict.RECORDED, "record", "late", "--seed", Samples.path("late-game.sav"), "--turns", 5);

            String status = Files.readString(Path.of("/proc/" + daemon.process.pid() + "/status"));
            assertThat(Long.parseLong(status.replaceAll("(?s).*VmHWM:\\s*(\\d+) kB.*", "$1")) / 1024)
                    .as("its peak, in MB")
                    .isLessThan(1000);
        }
    }

    @Test
    void helpAndCompletionKnowTheSimulatorsCommands() throws IOException {
        assertThat(Tools.run(replayd, "--help")).containsSubsequence("\n  demo ", "\n  serve ", "\n  sim ");
        assertThat(Tools.run(replayd, "completion"))
                .contains("--popup-at", "--keep")
                .isEqualToIgnoringWhitespace(Files.readString(installed.resolve("config/replayd.bash")));
    }

    private static Launched launch(Home home, Object... words) {
        return new Launched(List.of(replayd), home, folder.resolve(words[0] + ".log"), words);
    }

    private static void awaitLine(Launched command, String line) {
        TestLab.await(line, () -> {
            assertThat(command.process.isAlive()).as(command.log()).isTrue();
            return command.log().contains(line);
        });
    }

    /** The jar that the process runs. The loader follows its Class-Path, as the JVM does. */
    private static URLClassLoader classPathOf(Launched command) throws IOException {
        List<String> words = List.of(command.process.info().arguments().orElseThrow());
        assertThat(words).contains("-jar");
        Path jar = Path.of(words.get(words.indexOf("-jar") + 1));
        return new URLClassLoader(new URL[] {jar.toUri().toURL()}, null);
    }

    /** The names that the files of a source folder have in a jar. */
    private static List<String> filesOf(String sources) throws IOException {
        Path root = Path.of(sources);
        try (Stream<Path> files = Files.walk(root)) {
            return files.filter(Files::isRegularFile)
                    .map(file -> root.relativize(file).toString().replaceFirst("\\.java$", ".class"))
                    .toList();
        }
    }
}
