package sots.replayd.lab;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import sots.replayd.store.Refusal;

/** The lab, as its configuration file describes it. {@code lab-defaults.yml} has the value of each key left out. */
public record LabSettings(
        Hypervisor hypervisor,
        List<VmSettings> vms,
        Game game,
        Helper helper,
        Deadlines deadlines,
        Pace pace,
        LeaseCommand lease,
        TraceCmpTool tracecmp) {
    public LabSettings {
        check(vms != null && !vms.isEmpty(), "vms", "must list at least one VM, with its id and ssh.host");
        check(vms.stream().map(VmSettings::id).distinct().count() == vms.size(), "vms", "lists an id twice");
    }

    /** @param ssh null when the daemon runs on the Proxmox host */
    public record Hypervisor(
            String qm,
            String dumpFolder,
            boolean keepMonitorOpen,
            @Nullable Ssh ssh) {
        public Hypervisor {
            check(!qm.isBlank(), "hypervisor.qm", "must name the qm command");
            check(
                    dumpFolder.matches("/[^\"\\\\*?\\p{Cntrl}]*"),
                    "hypervisor.dump-folder",
                    "must be an absolute path with no quote, backslash, * or ?");
        }
    }

    public record VmSettings(int id, Ssh ssh) {
        public VmSettings {
            check(id >= 100, "vms[].id", "must be the VM's Proxmox id, 100 or more");
            check(ssh != null, "vms[].ssh.host", "is missing");
        }
    }

    /** A host or an alias. What is left out comes from the user's SSH configuration. */
    public record Ssh(
            String host,
            @Nullable Integer port,
            @Nullable String user,
            @Nullable String identityFile,
            @Nullable String knownHosts,
            @Nullable String config) {
        public Ssh {
            check(
                    host != null && host.matches("\\w[\\w.:%-]*"),
                    "ssh.host",
                    "must be a host name, an address or an alias (the login goes in ssh.user)");
            check(port == null || (port > 0 && port < 65536), "ssh.port", "must be 1 to 65535");
        }
    }

    public record Game(String executable, GuestPath folder, GuestPath saves, String task) {
        public Game {
            check(executable.matches("[^\\\\/:*?\"<>|]*"), "game.executable", "must be a file's name, with no folder");
            checkTask("game.task", task);
        }

        public GuestPath dll() {
            return folder.resolve("binkw32.dll");
        }

        public GuestPath shimConfig() {
            return folder.resolve("shim.cfg");
        }

        public GuestPath shimLog() {
            return folder.resolve("shim.log");
        }

        /**
         * Resolves shim.cfg's trace.path. That file is cleared before each launch, so one that a run needs is refused.
         */
        public GuestPath trace(String named) {
            GuestPath path;
            try {
                path = folder.resolve(named);
            } catch (Refusal e) {
                throw new Refusal("trace.path=" + named + " is not a Windows path, or has .. in it", e);
            }
            boolean inUse = Stream.of(dll(), shimConfig(), shimLog(), folder.resolve(executable), saves, leaseFolder())
                    .anyMatch(ours -> (path.key() + "/").startsWith(ours.key() + "/"));
            check(!inUse, "trace.path=" + named, "is a file or folder that the game or replayd needs; choose another");
            return path;
        }

        public GuestPath leaseFolder() {
            return folder.resolve("replayd-lease");
        }

        /** Not checked on load, since {@code doctor} is how a new user finds the name. */
        public void requireExecutable() {
            check(
                    !executable.isEmpty(),
                    "game.executable",
                    "is not set in the lab's configuration; `replayd doctor` lists the candidates");
        }
    }

    public record Helper(HelperProgram kind, String task, String bundledTask, GuestPath file) {
        public enum HelperProgram {
            LAB,
            BUNDLED
        }

        public Helper {
            checkTask("helper.task", task);
            checkTask("helper.bundled-task", bundledTask);
        }

        public String taskInUse() {
            return kind == HelperProgram.LAB ? task : bundledTask;
        }
    }

    public record Deadlines(
            Duration launch, Duration load, Duration turn, Duration menu, Duration call, Duration outage) {
        public Deadlines {
            Map.of("launch", launch, "load", load, "turn", turn, "menu", menu, "call", call, "outage", outage)
                    .forEach((key, value) -> check(
                            value.toMillis() >= 1000 && value.toHours() < 24,
                            "deadlines." + key,
                            "must be from 1s to a day, written with its unit, such as 90s or 5m"));
        }
    }

    /**
     * @param look the shortest time between two looks
     * @param settle how long a file must keep its size before it is pulled
     * @param still how long a region must not move before calibration takes it for a button
     */
    public record Pace(Duration look, Duration settle, Duration still, Duration afterClick) {
        public Pace {
            check(
                    Stream.of(look, settle, still).allMatch(value -> value.toMillis() > 0),
                    "pace",
                    "look, settle and still must be at least 1ms");
        }
    }

    /** The {@code lease} section: a command that asks the lab's own booking system, and exits 0 if the VM is free. */
    public record LeaseCommand(List<String> command) {}

    /** @param script the lab's tracecmp.py, or null not to run it */
    public record TraceCmpTool(@Nullable String script, String python) {
        public TraceCmpTool {
            check(
                    script == null || script.startsWith("/"),
                    "tracecmp.script",
                    "must be an absolute path on the daemon's host");
        }
    }

    /**
     * A task's name goes into a command line for cmd.exe or PowerShell, so it may hold no special character of either.
     */
    private static void checkTask(String key, String name) {
        check(name.matches("[\\w .\\\\-]*\\w"), key, "must be a task's name, of letters, digits, spaces and . _ - \\");
    }

    private static void check(boolean holds, String key, String rule) {
        if (!holds) {
            throw new Refusal(key + " " + rule);
        }
    }
}
