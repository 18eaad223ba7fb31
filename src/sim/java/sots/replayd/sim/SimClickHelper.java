package sots.replayd.sim;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import sots.replayd.sim.disk.Disk;
import sots.replayd.sim.ssh.CommandStreams;

/** The three PowerShell programs that turn a file of commands into input. */
final class SimClickHelper {
    private static final String COMMANDS = "C:/SOTS/ui/cmd.txt";
    private static final String BATCH = "C:/SOTS/ui/replayd-batch.txt";
    private static final String ACK = "C:/SOTS/ui/replayd-ack.txt";
    private static final int START_MILLIS = 700;
    private static final int CLICK_MILLIS = 190;

    private final SimSettings settings;
    private final Disk disk;
    private final Desktop desktop;

    SimClickHelper(GuestContext machine, Desktop desktop) {
        this.settings = machine.settings();
        this.disk = machine.disk();
        this.desktop = desktop;
    }

    void oneShot() throws IOException, InterruptedException {
        try {
            if (settings.has(Trait.HELPER_CONSOLE)) {
                desktop.showHelpersConsole(true);
                Thread.sleep(settings.time(300, 40).toMillis());
            }
            startPowerShell();
            obeyAll(lines(COMMANDS));
        } finally {
            desktop.showHelpersConsole(false);
        }
    }

    void watching() throws InterruptedException {
        startPowerShell();
        List<Object> obeyed = List.of();
        for (long seen = disk.awaitChange(-1); ; seen = disk.awaitChange(seen)) {
            try {
                List<String> lines;
                List<Object> version;
                // The lock keeps a rename from coming between the two looks at the file.
                synchronized (disk) {
                    var file = Files.readAttributes(disk.find(COMMANDS), BasicFileAttributes.class);
                    lines = lines(COMMANDS);
                    version = Arrays.asList(file.fileKey(), file.lastModifiedTime(), lines);
                }
                if (!version.equals(obeyed)) {
                    obeyed = version;
                    obeyAll(lines);
                }
            } catch (IOException missingOrBusy) {
                // The next change brings another look.
            }
        }
    }

    void bundled() throws InterruptedException {
        startPowerShell();
        for (long seen = disk.awaitChange(-1); ; seen = disk.awaitChange(seen)) {
            try {
                obeyBatch(lines(BATCH));
            } catch (IOException missingOrBusy) {
                // The next change brings another look.
            }
        }
    }

    /** Its console window comes to the front. */
    private void startPowerShell() throws InterruptedException {
        settings.sleep(START_MILLIS);
        desktop.loseFocus();
    }

    private void obeyBatch(List<String> lines) throws IOException, InterruptedException {
        if (lines.size() < 2 || !lines.getFirst().matches("batch -?\\d+")) {
            return;
        }
        String number = lines.getFirst().substring("batch ".length());
        boolean acknowledged =
                Files.exists(disk.find(ACK)) && lines(ACK).stream().anyMatch(line -> line.startsWith(number + " "));
        if (acknowledged || !lines.getLast().equals("end " + number)) {
            return;
        }
        acknowledge(number + " started");
        for (String line : noticed(lines.subList(1, lines.size() - 1))) {
            Optional<String> error = obey(line);
            if (error.isPresent()) {
                acknowledge(number + " error " + error.get());
                return;
            }
        }
        acknowledge(number + " ok");
    }

    /** In place, as the first release's script does it: for a moment the end of the old answer follows the new one. */
    private void acknowledge(String line) throws IOException, InterruptedException {
        String answer = line + "\r\n";
        String old = Files.exists(disk.find(ACK)) ? new String(disk.read(ACK), ISO_8859_1) : "";
        if (old.length() > answer.length()) {
            disk.write(ACK, (answer + old.substring(answer.length())).getBytes(ISO_8859_1));
            Thread.sleep(3);
        }
        disk.write(ACK, answer.getBytes(ISO_8859_1));
    }

    /** The lab's helper tells nobody of an error, and goes on. */
    private void obeyAll(List<String> lines) throws InterruptedException {
        for (String line : noticed(lines)) {
            obey(line);
        }
    }

    /** A game that polls the mouse finds the pointer gone if it is moved straight after a click. */
    private List<String> noticed(List<String> lines) {
        return IntStream.range(0, lines.size())
                .filter(i -> !(settings.has(Trait.POLLED_MOUSE)
                        && String.join("\n", lines.subList(i, lines.size()))
                                .matches("(?is)click[^\n]*\n(sleep \\d\\d?\n)?move.*")))
                .mapToObj(lines::get)
                .toList();
    }

    private Optional<String> obey(String line) throws InterruptedException {
        String command = line.toLowerCase(Locale.ROOT).replaceAll("\\s+", " ");
        List<String> words = CommandStreams.words(command, "\"");
        if (command.equals("fg")) {
            return desktop.focusGame() ? Optional.empty() : Optional.of("fg: the game has no window");
        } else if (command.matches("(click|move) \\d{1,5} \\d{1,5}")) {
            int x = Integer.parseInt(words.get(1));
            int y = Integer.parseInt(words.get(2));
            if (words.getFirst().equals("move") && settings.has(Trait.NO_MOVE)) {
                return Optional.empty();
            }
            desktop.move(x, y);
            if (words.getFirst().equals("click")) {
                settings.sleep(CLICK_MILLIS);
                desktop.click(x, y);
            }
        } else if (command.matches("sleep \\d{1,9}")) {
            settings.sleep(Integer.parseInt(words.get(1)));
        } else if (command.matches("key \\S+")) {
            desktop.key(words.get(1).replaceAll("[{}]", ""));
        } else if (!command.startsWith("type ")) {
            return Optional.of("unknown command: " + line);
        }
        return Optional.empty();
    }

    private List<String> lines(String file) throws IOException {
        return new String(disk.read(file), ISO_8859_1)
                .lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty())
                .toList();
    }
}
