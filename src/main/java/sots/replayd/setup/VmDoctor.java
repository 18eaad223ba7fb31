package sots.replayd.setup;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import sots.replayd.lab.GuestPath;
import sots.replayd.lab.LabFault;
import sots.replayd.lab.LabSettings;
import sots.replayd.lab.guest.Vm;
import sots.replayd.lab.lease.Leases;
import sots.replayd.lab.ssh.SftpFiles;
import sots.replayd.screen.Picture;
import sots.replayd.shim.Build;
import sots.replayd.shim.ShimConfig;
import sots.replayd.store.Refusal;
import sots.replayd.store.Sha;
import sots.replayd.waiting.Look;
import sots.replayd.waiting.TimedOut;

/** The checks of one VM. */
final class VmDoctor {
    private static final Duration WAKING = Duration.ofSeconds(5);
    private static final Pattern SCRIPT = Pattern.compile("[A-Za-z]:\\\\[^\":]*\\.ps1", Pattern.CASE_INSENSITIVE);

    private final Vm vm;
    private final Leases leases;
    private final LabSettings.Game game;
    private final LabSettings.Helper helper;
    private final List<Check> checks = new ArrayList<>();

    VmDoctor(Vm vm, Leases leases) {
        this.vm = vm;
        this.leases = leases;
        game = vm.settings().game();
        helper = vm.settings().helper();
    }

    /**
     * Runs the checks. Those that need a login are skipped once it has failed, since each would be another failed
     * login.
     */
    List<Check> examine() {
        if (check("Proxmox login and VM state", this::state)) {
            check("screendump", this::screendump);
        }
        if (check("guest login and host key", this::login) && check("folders", this::folders)) {
            check(
                    "task " + game.task(),
                    () -> task(
                            game.task(),
                            "schtasks /Create /TN " + game.task() + " /TR "
                                    + game.folder().resolve("launch.cmd") + " /SC ONCE /ST 00:00 /IT /RL HIGHEST"));
            if (check("task " + helper.taskInUse(), () -> task(helper.taskInUse(), helperAdvice()))) {
                check("click helper", this::clickHelper);
            }
            check("display.cfg", this::display);
            check("executable", this::executable);
            check("shim", this::shim);
            check("lease", this::lease);
        }
        return checks;
    }

    private boolean check(String name, Supplier<String> look) {
        Check check = Check.of(vm.id(), name, look);
        checks.add(check);
        return check.ok();
    }

    private String state() {
        String state = advised(
                vm.qm()::status,
                "check vms[].id, and run the daemon as root on the Proxmox host or set hypervisor.ssh");
        require(
                state.equals("running"),
                "it is " + state + "; run `qm " + (state.equals("stopped") ? "start " : "resume ") + vm.id()
                        + "` on the Proxmox host");
        return state;
    }

    private String screendump() {
        Picture picture = advised(
                vm.qm()::screendump,
                "the VM needs a display, and hypervisor.dump-folder must be a folder that QEMU can write and we can read");
        String size = picture.width() + "x" + picture.height();
        require(
                picture.holdsTheWindow(),
                "the screen is " + size + "; set the guest's desktop to at least 1024x768, at 100% scaling");
        if (!picture.isBlack()) {
            return size;
        }
        vm.qm().wakeDisplay();
        try {
            vm.waiter()
                    .until(
                            "the display to wake",
                            WAKING,
                            () -> Look.when(!vm.qm().screendump().isBlack(), "it stayed black"));
        } catch (TimedOut e) {
            throw new Refusal(
                    "the screen is black, and a key does not wake it; look at the VM's console, and turn off its sleep and its screen saver",
                    e);
        }
        return size + "; the display was asleep, and a key woke it, as one does before each launch";
    }

    private String login() {
        advised(vm::gameProcesses, "check vms[].ssh, and that the OpenSSH server runs on the guest");
        return "logged in";
    }

    private String folders() {
        Map<String, GuestPath> folders = new TreeMap<>(Map.of(
                "game.folder",
                game.folder(),
                "game.saves",
                game.saves(),
                "helper.file",
                helper.file().parent()));
        folders.forEach((key, path) -> require(
                vm.files().stat(path).filter(SftpFiles.Stat::folder).isPresent(),
                "there is no folder " + path + "; make it, or correct " + key));
        return folders.values().stream().map(GuestPath::toString).collect(Collectors.joining(", "));
    }

    private String task(String name, String how) {
        boolean running = advised(
                () -> vm.tools().taskRunning(name),
                "correct the task's name in the configuration, or on the guest run: " + how);
        vm.tools().requireNotRefused(name);
        return running ? "running" : "ready";
    }

    private String helperAdvice() {
        return helper.kind() == LabSettings.Helper.HelperProgram.BUNDLED
                ? "register_click_helper.ps1, from replayd's recipes folder"
                : "schtasks /Create /TN " + helper.task()
                        + " /TR \"powershell -NoProfile -WindowStyle Hidden -ExecutionPolicy Bypass -File "
                        + helper.file().parent().resolve("click_helper.ps1") + "\" /SC ONCE /ST 00:00 /IT /RL HIGHEST";
    }

    private String clickHelper() {
        Matcher script = SCRIPT.matcher(vm.tools().describeTask(helper.taskInUse()));
        if (!script.find()) {
            return "its task names no .ps1 to look for; calibrate makes the first click";
        }
        GuestPath path = new GuestPath(script.group());
        require(
                vm.files().isFile(path),
                "its task runs " + path + ", which is not there; copy the script to that place");
        return path + "; calibrate makes the first click";
    }

    private String display() {
        GuestPath path = game.folder().resolve("display.cfg");
        String wanted = "windowed 1, a width of 1024 and a height of 768";
        byte[] file = vm.files()
                .read(path)
                .orElseThrow(() -> new Refusal("there is no " + path + "; start the game once and set " + wanted
                        + ", or correct game.folder"));
        String text = new String(file, ISO_8859_1);
        boolean named = Pattern.compile("(?i)width|height").matcher(text).find();
        Stream<String> size = named
                ? Stream.of("(?i)width\\W+1024\\b", "(?i)height\\W+768\\b")
                : Stream.of("(?s)(?<!\\d)1024\\D+768(?!\\d)");
        require(
                Stream.concat(Stream.of("(?i)windowed\\W+1\\b"), size)
                        .allMatch(setting ->
                                Pattern.compile(setting).matcher(text).find()),
                path + " must set " + wanted + "; edit it");
        return "windowed, 1024x768";
    }

    private String executable() {
        List<String> candidates = vm.files().list(game.folder()).stream()
                .filter(name -> name.toLowerCase(Locale.ROOT).endsWith(".exe"))
                .toList();
        require(
                candidates.stream().anyMatch(game.executable()::equalsIgnoreCase),
                (game.executable().isEmpty()
                                ? "game.executable is not set"
                                : game.folder() + " has no " + game.executable())
                        + "; set game.executable to the game among " + candidates + ", and restart the daemon");
        return game.executable();
    }

    private String shim() {
        Optional<byte[]> dll = vm.files().read(game.dll());
        if (dll.isEmpty()) {
            throw new Refusal("there is no " + game.dll()
                    + (leases.holder().isPresent()
                            ? "; it may be aside, and then it comes back when the lease ends"
                            : "; put the shim or the stock Bink DLL there"));
        }
        ShimConfig config = vm.files()
                .read(game.shimConfig())
                .map(file -> ShimConfig.parse(game.shimConfig().toString(), file))
                .orElse(ShimConfig.EMPTY);
        return new Build(Sha.of(dll.orElseThrow()), config).describe();
    }

    private String lease() {
        if (leases.heldByOurRun()) {
            return "a run of this daemon has it";
        }
        leases.heldAsAnotherVm()
                .ifPresent(other -> require(
                        false,
                        "this daemon has it as VM " + other + ", so both ids reach one guest; correct vms[].ssh,"
                                + " or if the id has changed, run `replayd release --force`"));
        leases.holder()
                .ifPresent(holder -> require(
                        false,
                        "held by " + holder
                                + "; wait, or end it with `replayd release` (--force if its holder is gone for good)"));
        leases.strangerAtTheGame()
                .or(leases::board)
                .ifPresent(holder -> require(false, "held by " + holder + "; runs wait until that ends"));
        return "free";
    }

    private static <T> T advised(Supplier<T> look, String advice) {
        try {
            return look.get();
        } catch (LabFault e) {
            throw new Refusal(
                    e.getMessage()
                            + (String.valueOf(e.getMessage()).matches("(?s).*(run: |; check ssh|ssh -L).*")
                                    ? ""
                                    : "; " + advice),
                    e);
        }
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new Refusal(otherwise);
        }
    }
}
