package sots.replayd.lab.click;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import sots.replayd.lab.click.WineDesktop.WindowEvent;
import sots.replayd.lab.click.WineDesktop.WineWindow;
import sots.replayd.screen.Point;
import sots.replayd.store.AtomicFiles;
import sots.replayd.store.UserFiles;

/** The bundled helper, unchanged, making its Win32 calls: PowerShell 7 for Windows, under Wine. */
@Tag("lab")
class ClickHelperWineTest {
    /** The longest frame of a game that keeps up 10 a second. */
    private static final int FRAME_MILLIS = 120;

    private static final Point PARKED = new Point(5, 5);

    @TempDir
    static Path folder;

    private static WineDesktop desktop;
    private static int batch;

    @BeforeAll
    static void start() throws IOException {
        desktop = new WineDesktop(folder);
        Files.copy(Path.of("recipes/click_helper.ps1"), folder.resolve("helper.ps1"));
        desktop.startPowerShell("-File helper.ps1 -Game 'The Game.exe'");
        assertThat(send()).isEqualTo("ok");
    }

    @AfterAll
    static void stop() throws IOException, InterruptedException {
        if (desktop != null) {
            desktop.stop();
        }
    }

    private static String send(String... commands) {
        batch++;
        String text = "batch " + batch + "\r\n" + String.join("\r\n", commands) + "\r\nend " + batch + "\r\n";
        AtomicFiles.write(folder.resolve("replayd-batch.txt"), text.getBytes(US_ASCII));
        Path ack = folder.resolve("replayd-ack.txt");
        desktop.await(
                "an answer to " + List.of(commands),
                () -> Files.exists(ack) && UserFiles.text(ack).matches(batch + " (ok|error).*\r\n"));
        return UserFiles.text(ack).substring((batch + " ").length()).strip();
    }

    private static String click(Point at) {
        return send("fg", "click " + at.x() + " " + at.y(), "sleep 150", "move " + PARKED.x() + " " + PARKED.y());
    }

    /** A starved game can miss any press, so a click counts only if the game's frames around it came on time. */
    @Test
    void aGameThatPollsTenTimesASecondSeesPressAndReleaseAtTheClick() throws Exception {
        try (WineWindow game = desktop.openGame()) {
            int counted = 0;
            for (int clicks = 0; counted < 10 && clicks < 60; clicks++) {
                Point at = new Point(100 + clicks, 500);
                int before = game.events("frame-.*").size();
                // The game answers at the start of a frame. Each click is to fall in another part of one.
                Thread.sleep(clicks % 10 * 10L);
                assertThat(click(at)).isEqualTo("ok");
                List<WindowEvent> all = game.events("frame-.*");
                List<WindowEvent> frames = all.subList(before - 1, all.size());
                if (onTime(frames)) {
                    counted++;
                    assertThat(frames)
                            .filteredOn(frame -> frame.at().equals(at))
                            .extracting(WindowEvent::name)
                            .as("%s", frames)
                            .containsSequence("frame-down", "frame-up");
                }
            }
            assertThat(counted).as("clicks that met no late frame").isPositive();
            assertThat(game.events("foreground"))
                    .last()
                    .extracting(WindowEvent::at)
                    .isEqualTo(PARKED);
        }
    }

    private static boolean onTime(List<WindowEvent> frames) {
        return IntStream.range(1, frames.size())
                .allMatch(i -> frames.get(i).millis() - frames.get(i - 1).millis() <= FRAME_MILLIS);
    }

    /** By the times at which the messages were sent, which load can only move further apart. */
    @Test
    void eachPressAndEachReleaseOutlastsAFrame() throws IOException {
        try (WineWindow game = desktop.openGame()) {
            assertThat(send("fg", "click 10 20", "click 10 20", "click 30 40")).isEqualTo("ok");

            List<WindowEvent> buttons = game.events("press|release");
            assertThat(buttons)
                    .extracting(event -> event.name() + " " + event.at().x() + " "
                            + event.at().y())
                    .containsExactly(
                            "press 10 20", "release 10 20",
                            "press 10 20", "release 10 20",
                            "press 30 40", "release 30 40");
            for (int i = 1; i < buttons.size(); i++) {
                assertThat(buttons.get(i).millis() - buttons.get(i - 1).millis())
                        .as("the time after %s", buttons.get(i - 1))
                        .isGreaterThan(FRAME_MILLIS);
            }
        }
    }

    @Test
    void thePointerIsParkedWithOrWithoutAGame() throws IOException {
        assertThat(send("move 700 50")).isEqualTo("ok");
        assertThat(send("fg", "move 1 1")).isEqualTo("error fg: The Game.exe has no window");
        try (WineWindow game = desktop.openGame()) {
            assertThat(game.events("frame-.*"))
                    .last()
                    .extracting(WindowEvent::at)
                    .isEqualTo(new Point(700, 50));
            assertThat(send("fg", "move 60 70")).isEqualTo("ok");
            assertThat(game.events("foreground"))
                    .last()
                    .extracting(WindowEvent::at)
                    .isEqualTo(new Point(60, 70));
            assertThat(game.events("press")).isEmpty();
        }
    }

    @Test
    void aMinimisedGameIsRestoredAndClicked() throws IOException {
        try (WineWindow game = desktop.openGame()) {
            game.order("minimise");
            assertThat(game.state()).isEqualTo("minimised");

            assertThat(click(new Point(400, 300))).isEqualTo("ok");
            assertThat(game.state()).isEqualTo("foreground");
            assertThat(game.events("press")).extracting(WindowEvent::at).containsExactly(new Point(400, 300));
        }
    }

    @Test
    void aGameThatStaysMinimisedIsAnError() throws IOException {
        try (WineWindow game = desktop.openGame()) {
            game.order("minimise");
            game.order("stick");
            assertThat(send("fg")).isEqualTo("error fg: The Game.exe is minimised, and would not be restored");
        }
    }

    @Test
    void aWindowInTheWayIsNamedAndNotPressed() throws IOException {
        try (WineWindow game = desktop.openGame();
                WineWindow other = desktop.openOther()) {
            other.order("topmost");

            assertThat(click(new Point(400, 300)))
                    .matches("error click 400 300: the window '" + other.title
                            + "' of other \\(process \\d+\\) is there, not The Game.exe");
            assertThat(click(new Point(299, 300))).isEqualTo("ok");
            assertThat(other.events("press|release")).isEmpty();
            assertThat(game.events("press")).extracting(WindowEvent::at).containsExactly(new Point(299, 300));
        }
    }

    @Test
    void aPointBesideTheGameOrOffTheScreenIsAnError() throws IOException {
        try (WineWindow game = desktop.openGame()) {
            assertThat(click(new Point(900, 700)))
                    .startsWith("error click 900 700:")
                    .endsWith("not The Game.exe");
            assertThat(send("fg", "click 2000 300")).startsWith("error click 2000 300: the pointer is at 1023 300");
            assertThat(game.events("press")).isEmpty();
        }
    }

    @Test
    void theFocusIsTakenWithoutAKey() throws IOException {
        try (WineWindow game = desktop.openGame();
                WineWindow other = desktop.openOther()) {
            assertThat(game.state()).isEqualTo("background");

            assertThat(send("fg")).isEqualTo("ok");
            assertThat(game.state()).isEqualTo("foreground");
            assertThat(game.events("key|menu")).isEmpty();
            assertThat(other.events("key|menu")).isEmpty();
        }
    }

    /** Wine never refuses the foreground, so the last resort is called by name. */
    @Test
    void theAltOfTheLastResortOpensNoMenuThoughABareAltDoes() throws IOException {
        Files.writeString(folder.resolve("alt.ps1"), """
                . (Join-Path $PSScriptRoot helper.ps1)
                Initialize-Win32
                Send-Alt
                while (-not (Test-Path (Join-Path $PSScriptRoot bare))) { Start-Sleep -Milliseconds 50 }
                0, 2 | ForEach-Object { [Replayd.User32]::keybd_event(0x12, 0, $_, [UIntPtr]::Zero) }
                """);
        try (WineWindow game = desktop.openGame()) {
            desktop.startPowerShell("-File alt.ps1");
            desktop.await("Alt to go down and up", () -> game.events("alt").size() == 2);
            assertThat(game.events("menu")).isEmpty();

            Files.createFile(folder.resolve("bare"));
            desktop.await("a bare Alt", () -> game.events("alt").size() == 4);
            assertThat(game.events("menu")).hasSize(1);
        }
    }
}
