package sots.replayd;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import sots.replayd.cli.Main;
import sots.replayd.store.Home;
import sots.replayd.store.UserFiles;

/** A replayd command in a process of its own, from the classes under test. */
public final class Launched implements AutoCloseable {
    public final Process process;
    private final Path log;

    public Launched(List<String> replayd, Home home, Path log, Object... words) {
        this.log = log;
        ProcessBuilder builder = new ProcessBuilder(
                Stream.concat(replayd.stream(), Stream.of(words).map(Object::toString))
                        .toList());
        builder.environment().keySet().removeIf(name -> name.equals("REPLAYD_URL") || name.equals("REPLAYD_TOKEN"));
        builder.environment().put("REPLAYD_HOME", home.root().toString());
        try {
            process = builder.redirectErrorStream(true)
                    .redirectOutput(log.toFile())
                    .start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static List<String> java() {
        return List.of(
                Path.of(System.getProperty("java.home"), "bin/java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName());
    }

    /** Returns once the daemon listens. */
    public static Launched daemon(List<String> replayd, TestLab lab) {
        Launched daemon = new Launched(
                replayd,
                lab.home,
                lab.folder.resolve("daemon.log"),
                "serve",
                "--config",
                lab.sim.config(),
                "--port",
                0);
        TestLab.await("the daemon", () -> {
            assertThat(daemon.process.isAlive()).as(daemon.log()).isTrue();
            return daemon.log().contains("listens at");
        });
        return daemon;
    }

    public String log() {
        return new String(UserFiles.read(log, 1L << 30), UTF_8);
    }

    /** SIGTERM. */
    public void terminate() {
        process.destroy();
        process.onExit().join();
    }

    /** SIGKILL. */
    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
