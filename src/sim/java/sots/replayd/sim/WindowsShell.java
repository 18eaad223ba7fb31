package sots.replayd.sim;

import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import sots.replayd.sim.ssh.CommandStreams;
import sots.replayd.sim.ssh.Shell;

/** A guest's default shell, with {@code schtasks}, {@code tasklist} and {@code taskkill}. Tables come as CSV only. */
final class WindowsShell implements Shell {
    /** Rare enough that the retry of a turn gets through. */
    private static final int DROPPED_RUN_PERIOD = 37;

    private static final int TASK_COLUMNS = 28;
    private static final int END_MILLIS = 1000;

    private record Listed(String image, int pid, int session) {}

    private record Options(List<String> words) {
        boolean has(String option) {
            return words.stream().anyMatch(option::equalsIgnoreCase);
        }

        String value(String option) {
            return words.stream()
                    .dropWhile(word -> !word.equalsIgnoreCase(option))
                    .skip(1)
                    .findFirst()
                    .orElse("");
        }

        boolean bareCsv() {
            return value("/FO").equalsIgnoreCase("CSV") && has("/NH");
        }
    }

    private final GuestContext machine;
    private final SimSettings settings;
    private final Desktop desktop;
    private final List<ScheduledTask> tasks;
    private final AtomicInteger runs = new AtomicInteger();

    WindowsShell(GuestContext machine, Desktop desktop, List<ScheduledTask> tasks) {
        this.machine = machine;
        this.settings = machine.settings();
        this.desktop = desktop;
        this.tasks = tasks;
    }

    @Override
    public Charset charset() {
        return Charset.forName(settings.has(Quirk.RUSSIAN) ? "IBM866" : "IBM437");
    }

    @Override
    public String lineEnd() {
        return "\r\n";
    }

    @Override
    public int run(String command, CommandStreams console) {
        boolean powerShell = settings.has(Quirk.POWERSHELL);
        List<String> words = CommandStreams.words(command, powerShell ? "\"'" : "\"");
        if (words.isEmpty()) {
            return 0;
        }
        var options = new Options(words.subList(1, words.size()));
        Phrase unknown = powerShell ? Phrase.POWERSHELL_UNKNOWN : Phrase.CMD_UNKNOWN;
        int code = switch (words.getFirst().toLowerCase(Locale.ROOT).replaceFirst("\\.exe$", "")) {
            case "schtasks" -> schtasks(options, console);
            case "tasklist" -> tasklist(options, console);
            case "taskkill" -> taskkill(options, console);
            case "echo" -> print(console, String.join(" ", options.words()));
            default -> console.fail(1, unknown.in(settings, words.getFirst()));
        };
        return powerShell && code != 0 ? 1 : code;
    }

    private int schtasks(Options options, CommandStreams console) {
        String name = options.value("/TN");
        boolean query = options.has("/Query") && options.bareCsv();
        if (name.isEmpty() || !(query || options.has("/Run") || options.has("/End"))) {
            return console.fail(1, Phrase.BAD_SYNTAX.in(settings));
        }
        ScheduledTask task = tasks.stream()
                .filter(known -> known.name().equalsIgnoreCase(name.replaceFirst("^\\\\", "")))
                .findFirst()
                .orElse(null);
        if (task == null) {
            return console.fail(1, Phrase.NO_SUCH_TASK.in(settings));
        }
        if (query) {
            List<String> row = row(task);
            return print(console, csv(options.has("/V") ? row : row.subList(1, 4)));
        }
        if (options.has("/End")) {
            if (task.running()) {
                machine.later(settings.time(END_MILLIS), task.ending());
            }
            return print(console, Phrase.TASK_ENDED.in(settings, name));
        }
        boolean dropped = settings.has(Quirk.DROPPED_RUN) && runs.incrementAndGet() % DROPPED_RUN_PERIOD == 0;
        if (!desktop.loggedOn()) {
            task.refuse();
        } else if (!dropped && !task.start()) {
            print(console, Phrase.RUN_IGNORED.in(settings, name));
        }
        return print(console, Phrase.RUN_ATTEMPTED.in(settings, name));
    }

    /** Host, name, next run, status, logon mode, last run, last result, author, command, and others. */
    private List<String> row(ScheduledTask task) {
        String none = Phrase.NOT_APPLICABLE.in(settings);
        String status = (task.running() ? Phrase.RUNNING : Phrase.READY).in(settings);
        var row = new ArrayList<>(List.of("SOTS-VM", "\\" + task.name(), none, status, "Interactive only", none));
        row.addAll(List.of(Integer.toString(task.lastResult()), "SOTS-VM\\re", task.command()));
        row.addAll(Collections.nCopies(TASK_COLUMNS - row.size(), none));
        return row;
    }

    private int tasklist(Options options, CommandStreams console) {
        String filter = options.value("/FI");
        if (!options.bareCsv()) {
            return console.fail(1, Phrase.BAD_SYNTAX.in(settings));
        }
        List<Listed> matches = processes().stream()
                .filter(process -> filter.isEmpty()
                        || filter.equalsIgnoreCase("IMAGENAME eq " + process.image())
                        || filter.equalsIgnoreCase("PID eq " + process.pid()))
                .toList();
        String rows = matches.stream()
                .map(process -> csv(List.of(
                        process.image(),
                        Integer.toString(process.pid()),
                        process.session() == 0 ? "Services" : "Console",
                        Integer.toString(process.session()),
                        Phrase.MEMORY.in(settings))))
                .collect(Collectors.joining(lineEnd()));
        return print(console, matches.isEmpty() ? Phrase.NO_MATCH.in(settings) : rows);
    }

    private int taskkill(Options options, CommandStreams console) {
        String target = options.has("/PID") ? options.value("/PID") : options.value("/IM");
        if (target.isEmpty()) {
            return console.fail(1, Phrase.BAD_SYNTAX.in(settings));
        }
        Optional<Listed> victim = processes().stream()
                .filter(process ->
                        target.equals(Integer.toString(process.pid())) || target.equalsIgnoreCase(process.image()))
                .findFirst();
        if (victim.isEmpty()) {
            return console.fail(128, Phrase.NO_SUCH_PROCESS.in(settings, target));
        }
        if (!victim.get().image().equals(Install.EXECUTABLE)) {
            return console.fail(1, Phrase.KILL_DENIED.in(settings, target));
        }
        desktop.game().ifPresent(game -> game.kill(options.has("/F")));
        return print(
                console,
                Phrase.KILLED.in(settings, Integer.toString(victim.get().pid())));
    }

    private List<Listed> processes() {
        var all = new ArrayList<>(List.of(
                new Listed("System Idle Process", 0, 0),
                new Listed("System", 4, 0),
                new Listed("sshd.exe", 2216, 0),
                new Listed(desktop.loggedOn() ? "explorer.exe" : "LogonUI.exe", 3304, 1)));
        for (int i = 0; i < tasks.size(); i++) {
            if (tasks.get(i).running() && tasks.get(i).command().startsWith("powershell")) {
                all.add(new Listed("powershell.exe", 3600 + 4 * i, 1));
            }
        }
        desktop.game().ifPresent(game -> all.add(new Listed(Install.EXECUTABLE, game.pid(), 1)));
        desktop.game()
                .filter(SimGame::heldByErrorReport)
                .ifPresent(game -> all.add(new Listed("WerFault.exe", game.pid() + 4, 1)));
        return all;
    }

    private static String csv(List<String> cells) {
        return cells.stream().collect(Collectors.joining("\",\"", "\"", "\""));
    }

    private static int print(CommandStreams console, String text) {
        console.out().accept(text);
        return 0;
    }
}
