package sots.replayd.lab.click;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import sots.replayd.TestLab;
import sots.replayd.Tools;
import sots.replayd.store.UserFiles;

/** The bundled helper under PowerShell 7, with a log in place of the desktop. ClickHelperWineTest runs the rest. */
@Tag("lab")
class ClickHelperScriptTest {
    private static final Path SCRIPT = Path.of("recipes/click_helper.ps1").toAbsolutePath();

    @TempDir
    Path folder;

    private Process helper;

    @BeforeEach
    void start() throws IOException {
        Path harness = Files.writeString(folder.resolve("harness.ps1"), """
                . $args[0] -Folder $PSScriptRoot -Game game.exe
                Initialize-Win32
                function Note($text) { Add-Content (Join-Path $Folder 'desktop.log') $text }
                function Show-Game { if (Test-Path (Join-Path $Folder 'no-window')) { throw "fg: no`nwindow" }; Note 'fg' }
                function Move-Pointer($X, $Y) { Note "move $X,$Y" }
                function Invoke-Click { Note 'press' }
                function Send-Keys($Keys) { Note "keys $Keys" }
                Watch-Batches
                """);
        ProcessBuilder pwsh = new ProcessBuilder(
                Tools.require("pwsh").toString(), "-NoProfile", "-File", harness.toString(), SCRIPT.toString());
        pwsh.environment().putAll(Map.of("POWERSHELL_TELEMETRY_OPTOUT", "1", "POWERSHELL_UPDATECHECK", "Off"));
        helper = pwsh.redirectErrorStream(true)
                .redirectOutput(folder.resolve("pwsh.log").toFile())
                .start();
    }

    @AfterEach
    void stop() throws InterruptedException {
        if (helper != null) {
            helper.destroyForcibly().waitFor();
        }
    }

    private String text(String name) {
        return Files.exists(folder.resolve(name))
                ? UserFiles.text(folder.resolve(name)).strip()
                : "";
    }

    private void write(String batch) throws IOException {
        Files.writeString(folder.resolve("replayd-batch.txt"), batch);
    }

    private String send(int number, String commands) throws IOException {
        write("batch " + number + "\r\n" + commands + "end " + number + "\r\n");
        TestLab.await("an answer", () -> {
            assertThat(helper.isAlive()).as(text("pwsh.log")).isTrue();
            return text("replayd-ack.txt").matches(number + " (ok|error.*)");
        });
        return text("replayd-ack.txt");
    }

    @Test
    void itSpeaksTheLabsLanguage() throws IOException {
        assertThat(send(1, "fg\r\nclick 100 714\r\n\r\nMOVE 1 2\nsleep 5\nkey esc\ntype a+b (c)\n"))
                .isEqualTo("1 ok");
        assertThat(text("desktop.log").lines())
                .containsExactly("fg", "move 100,714", "press", "move 1,2", "keys {ESC}", "keys a{+}b {(}c{)}");
    }

    @Test
    void noBatchIsRunTwiceEvenAcrossARestartAndNoneWhileItIsHalfWritten() throws Exception {
        send(1, "click 1 1\n");
        send(1, "click 1 1\n");
        stop();
        // As if it had been killed in the middle of batch 2.
        Files.writeString(folder.resolve("replayd-ack.txt"), "2 started\r\n");
        write("batch 2\nclick 2 2\nend 2\n");
        Path looked = folder.resolve("harness.ps1");
        Files.writeString(looked, Files.readString(looked).replace("Watch-Batches", """
                Note (Invoke-Batch)
                Set-Content (Join-Path $Folder 'replayd-batch.txt') "batch 31`nclick 3 3`nend 3"
                Note (Invoke-Batch)
                """));
        Tools.run(Tools.require("pwsh"), "-NoProfile", "-File", looked, SCRIPT);

        assertThat(text("desktop.log").lines()).containsExactly("move 1,1", "press", "True", "False");
        assertThat(text("replayd-ack.txt")).isEqualTo("2 started");
    }

    @Test
    void aBatchThatCannotBeRunSaysWhyAndClicksNothing() throws IOException {
        assertThat(send(1, "click 1 1\nclik 2 2\n")).isEqualTo("1 error unknown command: clik 2 2");
        Files.createFile(folder.resolve("no-window"));
        assertThat(send(2, "fg\nclick 1 1\n")).isEqualTo("2 error fg: no window");
        assertThat(send(3, "")).isEqualTo("3 ok");
        assertThat(text("desktop.log")).isEmpty();
    }

    @Test
    void aReaderNeverFindsAMixOfTwoAnswers() throws IOException {
        List<String> answers = List.of("8 started", "8 ok", "9 started", "9 error no window", "10 started", "10 ok");
        Files.write(folder.resolve("answers.txt"), answers);
        // The stream writes a byte at a time, and keeps what a reader would find after each byte and after each call.
        Path spy = Files.writeString(folder.resolve("spy.ps1"), """
                . $args[0] -Folder $PSScriptRoot
                Add-Type @'
                using System.IO;
                public class Spy : FileStream {
                    public Spy(string path, FileMode mode) : base(path, mode, FileAccess.Write, FileShare.ReadWrite) {}
                    void Keep(string kind) {
                        Flush();
                        using (var reader = new StreamReader(
                                new FileStream(Name, FileMode.Open, FileAccess.Read, FileShare.ReadWrite)))
                            File.AppendAllText(Name + kind, reader.ReadToEnd() + "|");
                    }
                    public override void Write(byte[] bytes, int offset, int count) {
                        for (int i = 0; i < count; i++) { base.Write(bytes, offset + i, 1); Keep(".bytes"); }
                        Keep(".calls");
                    }
                    public override void SetLength(long length) { base.SetLength(length); Keep(".bytes"); Keep(".calls"); }
                }
                '@
                function Open-Shared($Name, $Mode) { [Spy]::new((Join-Path $Folder $Name), $Mode) }
                Get-Content (Join-Path $Folder 'answers.txt') | ForEach-Object { Write-Ack $_ }
                """);
        Tools.run(Tools.require("pwsh"), "-NoProfile", "-File", spy, SCRIPT);

        assertThat(states("bytes")
                        .filter(state -> state.contains("\r\n"))
                        .map(state -> state.substring(0, state.indexOf("\r\n")).stripTrailing())
                        .distinct())
                .as("the first line that CRLF ends")
                .containsExactlyElementsOf(answers);
        assertThat(states("calls")
                        .map(String::strip)
                        .dropWhile(state -> !state.startsWith("8"))
                        .distinct())
                .as("the whole file, stripped, as an older daemon reads it")
                .containsExactlyElementsOf(answers);
    }

    private Stream<String> states(String kind) throws IOException {
        return Stream.of(Files.readString(folder.resolve("replayd-ack.txt." + kind))
                        .split("\\|", -1))
                .filter(state -> !state.isEmpty());
    }

    @Test
    void aLongErrorIsCutToOneLineAndLeavesNoTail() throws IOException {
        Files.writeString(folder.resolve("replayd-ack.txt"), "0 error " + "y".repeat(2000) + "\r\n");
        assertThat(send(1, "x".repeat(1000) + "\n")).matches("1 error unknown command: x{200,300}");
        assertThat(send(2, "")).isEqualTo("2 ok");
    }

    @Test
    void itsCSharpSuitsTheCompilerOfWindowsPowerShell() throws IOException {
        Path extract = Files.writeString(folder.resolve("extract.ps1"), """
                . $args[0]
                function Add-Type([Parameter(Mandatory)]$TypeDefinition) { $TypeDefinition }
                Initialize-Win32
                """);
        String code = Tools.run(Tools.require("pwsh"), "-NoProfile", "-File", extract, SCRIPT);
        assertThat(code).contains("class User32");
        Path source = Files.writeString(folder.resolve("User32.cs"), code);

        Tools.run(Tools.require("mcs"), "-langversion:5", "-warnaserror", "-target:library", source);
        assertThat(folder.resolve("User32.dll")).isNotEmptyFile();
    }

    @ParameterizedTest
    @ValueSource(strings = {"click_helper.ps1", "register_click_helper.ps1"})
    void theScriptsAreAsciiAndUseNoSyntaxThatOnlyPowerShellSevenHas(String name) throws IOException {
        Path script = SCRIPT.resolveSibling(name);
        Path check = Files.writeString(folder.resolve("check.ps1"), """
                $tokens = $errors = $null
                [void][System.Management.Automation.Language.Parser]::ParseFile($args[0], [ref]$tokens, [ref]$errors)
                $errors.Message
                ($tokens | Where-Object Kind -match 'Question|AndAnd|OrOr|^Clean$').Text
                """);
        assertThat(Tools.run(Tools.require("pwsh"), "-NoProfile", "-File", check, script))
                .isBlank();
        assertThat(Files.readString(script)).matches("\\p{ASCII}*");
    }
}
