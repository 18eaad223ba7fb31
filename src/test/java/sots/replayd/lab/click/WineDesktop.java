package sots.replayd.lab.click;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import sots.replayd.TestLab;
import sots.replayd.Tools;
import sots.replayd.lab.CommandOutput;
import sots.replayd.lab.LocalCommand;
import sots.replayd.screen.Point;
import sots.replayd.store.AtomicFiles;
import sots.replayd.store.UserFiles;
import sots.replayd.waiting.Waiter;

/** Wine on a screen of 1024 by 768, in network and process namespaces of its own. */
final class WineDesktop {
    private static final Path SOURCES = Path.of("src/test/resources/wine").toAbsolutePath();
    private static final List<String> UNSHARE =
            List.of("unshare", "--map-root-user", "--net", "--pid", "--mount-proc", "--kill-child");

    private final Path folder;
    private final Process namespace;
    private int windows;

    WineDesktop(Path folder) throws IOException {
        this.folder = folder;
        List.of("unshare", "wine", "wineserver", "script").forEach(Tools::require);
        Path compiler = Tools.require("x86_64-w64-mingw32-gcc");
        Files.createSymbolicLink(
                folder.resolve("powershell"),
                Tools.require("pwsh.exe").toRealPath().getParent());
        CommandOutput trial = LocalCommand.run(unshared("true"), Duration.ofMinutes(1), new Waiter(Duration.ZERO));
        Tools.skipUnless(trial.exit() == 0, "this user cannot make namespaces: " + trial.err());

        Path game = folder.resolve("The Game.exe");
        Tools.run(compiler, "-Wall", "-Werror", "-mwindows", "-o", game, SOURCES.resolve("window.c"));
        Files.copy(game, folder.resolve("other.exe"));
        namespace = new ProcessBuilder(
                        unshared("bash", SOURCES.resolve("desktop.sh").toString()))
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("desktop.log").toFile())
                .start();
    }

    private static List<String> unshared(String... command) {
        return Stream.concat(UNSHARE.stream(), Stream.of(command)).toList();
    }

    /** With no console PowerShell runs nothing, so {@code script} gives it one. */
    void startPowerShell(String arguments) throws IOException {
        start("script -qec \"wine powershell/pwsh.exe -NoProfile -ExecutionPolicy Bypass " + arguments
                + "\" /dev/null");
    }

    WineWindow openGame() throws IOException {
        return open("The Game.exe", "0 0 800 600");
    }

    /** It covers the game from 300,200 to 500,400. */
    WineWindow openOther() throws IOException {
        return open("other.exe", "300 200 200 200");
    }

    private WineWindow open(String program, String bounds) throws IOException {
        WineWindow window = new WineWindow("window-" + ++windows);
        start("wine './" + program + "' " + window.title + " " + bounds);
        window.order("focus");
        return window;
    }

    private void start(String command) throws IOException {
        await("Wine", () -> Files.exists(folder.resolve("ready")));
        namespace.getOutputStream().write((command + "\n").getBytes(US_ASCII));
        namespace.getOutputStream().flush();
    }

    void await(String what, BooleanSupplier condition) {
        TestLab.await(what + " (see " + folder.resolve("desktop.log") + ")", () -> {
            assertThat(namespace.isAlive())
                    .as(() -> UserFiles.text(folder.resolve("desktop.log")))
                    .isTrue();
            return condition.getAsBoolean();
        });
    }

    /** The end of a namespace's first process ends the rest, and is reported only when they are gone. */
    void stop() throws IOException, InterruptedException {
        namespace.children().forEach(ProcessHandle::destroyForcibly);
        namespace.waitFor();
        // JUnit warns of each link that leads out of a temporary folder.
        try (Stream<Path> tree = Files.walk(folder)) {
            for (Path link : tree.filter(Files::isSymbolicLink).toList()) {
                Files.delete(link);
            }
        }
    }

    record WindowEvent(String name, long millis, Point at) {}

    /** A running {@code window.c}. */
    final class WineWindow implements AutoCloseable {
        final String title;

        private WineWindow(String title) {
            this.title = title;
        }

        void order(String word) {
            Path file = folder.resolve(title + ".order");
            AtomicFiles.write(file, word.getBytes(US_ASCII));
            await(title + " to " + word, () -> !Files.exists(file));
        }

        /** Everything up to now. */
        List<WindowEvent> events() {
            order("report");
            String log = UserFiles.text(folder.resolve(title + ".log"));
            return log.substring(0, log.lastIndexOf('\n'))
                    .lines()
                    .map(line -> line.split(" ", -1))
                    .map(words -> new WindowEvent(
                            words[0],
                            Long.parseLong(words[1]),
                            new Point(Integer.parseInt(words[2]), Integer.parseInt(words[3]))))
                    .toList();
        }

        List<WindowEvent> events(String pattern) {
            return events().stream()
                    .filter(event -> event.name().matches(pattern))
                    .toList();
        }

        String state() {
            List<WindowEvent> states = events("minimised|foreground|background");
            return states.getLast().name();
        }

        @Override
        public void close() {
            order("quit");
        }
    }
}
