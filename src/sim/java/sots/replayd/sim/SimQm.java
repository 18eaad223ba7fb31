package sots.replayd.sim;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import sots.replayd.sim.ssh.CommandStreams;
import sots.replayd.sim.ssh.Shell;

/** Proxmox's {@code qm}, and the hypervisor's shell, which knows no other command. */
final class SimQm implements Shell {
    private static final int START_MILLIS = 1000;
    private static final String KEY =
            "([a-z0-9]|f\\d\\d?|esc|ret|spc|tab|backspace|delete|up|down|left|right|ctrl|alt|shift)";
    private static final Pattern KEYS = Pattern.compile(KEY + "(-" + KEY + ")*");

    private final Map<Integer, SimVm> vms;
    private final Path dumps;
    private final SimSettings settings;

    SimQm(Map<Integer, SimVm> vms, Path dumps, SimSettings settings) {
        this.vms = vms;
        this.dumps = dumps;
        this.settings = settings;
    }

    @Override
    public Charset charset() {
        return StandardCharsets.UTF_8;
    }

    @Override
    public String lineEnd() {
        return "\n";
    }

    @Override
    public int run(String command, CommandStreams console) throws IOException, InterruptedException {
        List<String> words = CommandStreams.words(command, "\"'");
        if (words.isEmpty()) {
            return 0;
        }
        if (!List.of("qm", "/usr/sbin/qm").contains(words.getFirst())) {
            return console.fail(127, "bash: line 1: " + words.getFirst() + ": command not found");
        }
        return qm(words.subList(1, words.size()), console);
    }

    int qm(List<String> args, CommandStreams console) throws IOException, InterruptedException {
        settings.sleep(START_MILLIS);
        if (!settings.has(Quirk.BUFFERED_QM)) {
            return dispatch(args, console);
        }
        List<String> buffer = new ArrayList<>();
        int code = dispatch(args, new CommandStreams(console.in(), buffer::add, console.err()));
        buffer.forEach(console.out());
        return code;
    }

    private int dispatch(List<String> args, CommandStreams console) throws IOException {
        if (!String.join(" ", args).matches("(status|monitor) \\d{1,9}|sendkey \\d{1,9} \\S+")) {
            return console.fail(255, "ERROR: unknown command or wrong arguments: 'qm " + String.join(" ", args) + "'");
        }
        int id = Integer.parseInt(args.get(1));
        SimVm vm = vms.get(id);
        if (vm == null) {
            return console.fail(2, "Configuration file 'nodes/pve/qemu-server/" + id + ".conf' does not exist");
        }
        if (args.getFirst().equals("status")) {
            console.out().accept("status: " + (vm.powered() ? "running" : "stopped"));
            return 0;
        }
        if (args.getFirst().equals("sendkey")) {
            return reply(id, vm, "sendkey " + args.get(2))
                    .map(error -> console.fail(255, error))
                    .orElse(0);
        }
        console.out().accept("Entering QEMU Monitor for VM " + id + " - type 'help' for help");
        for (String line = console.in().readLine();
                line != null && !line.strip().matches("q|quit");
                line = console.in().readLine()) {
            console.err().accept("qm> " + line);
            if (!line.isBlank()) {
                reply(id, vm, line).ifPresent(console.out());
            }
        }
        return 0;
    }

    /** Success is silent. QEMU ends its own errors with CRLF, and Proxmox's start with ERROR. */
    private Optional<String> reply(int id, SimVm vm, String line) {
        if (!vm.powered()) {
            return Optional.of("ERROR: VM " + id + " not running");
        }
        List<String> words = CommandStreams.words(line, "\"");
        String verb = words.getFirst();
        if (!verb.matches("screendump|sendkey")) {
            return Optional.of("unknown command: '" + verb + "'\r");
        }
        if (words.size() != 2) {
            String problem = words.size() < 2 ? "string expected" : "extraneous characters at the end of line";
            return Optional.of(verb + ": " + problem + "\r");
        }
        if (verb.equals("screendump")) {
            return vm.takeMonitorError()
                    ? Optional.of("ERROR: VM " + id + " qmp command 'human-monitor-command' failed - got timeout")
                    : screendump(vm, words.get(1));
        }
        if (!KEYS.matcher(words.get(1)).matches()) {
            return Optional.of("invalid parameter: " + words.get(1) + "\r");
        }
        vm.desktop().key(words.get(1));
        return Optional.empty();
    }

    private Optional<String> screendump(SimVm vm, String name) {
        String failed = "Error: failed to open file '" + name + "': ";
        Path file = Path.of(name).normalize();
        if (!Files.isDirectory(file.resolveSibling("."))) {
            return Optional.of(failed + "No such file or directory\r");
        }
        if (!file.startsWith(dumps)) {
            return Optional.of(failed + "Permission denied\r");
        }
        try {
            vm.desktop().dump(file);
            return Optional.empty();
        } catch (IOException e) {
            return Optional.of(failed + e.getMessage() + "\r");
        }
    }
}
