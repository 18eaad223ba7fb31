package sots.replayd.lab.hypervisor;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import sots.replayd.lab.CommandOutput;
import sots.replayd.lab.LabFault;
import sots.replayd.lab.LabSettings;
import sots.replayd.lab.ssh.Retries;
import sots.replayd.screen.Picture;
import sots.replayd.screen.Ppm;
import sots.replayd.waiting.Look;
import sots.replayd.waiting.Stopwatch;
import sots.replayd.waiting.TimedOut;
import sots.replayd.waiting.Waiter;

/**
 * One VM as Proxmox shows it: its state, its keyboard and its screen.
 *
 * <p>Starting {@code qm} takes about a second, so one {@code qm monitor} stays open. That holds no QMP socket, as qm
 * connects for each command. It may not flush its output, so a dump counts as done when its file is whole.
 */
public final class Qm {
    private static final Duration FILE_POLL = Duration.ofMillis(2);
    /** The monitor exits 0 whatever happens. Success is silent, and failures begin like this. */
    private static final Pattern COMPLAINT = Pattern.compile("(?i)(error|unknown command|invalid).*");

    private final int id;
    private final QmHost host;
    private final LabSettings.Hypervisor settings;
    private final Duration deadline;
    private final Waiter waiter;
    private final String dumpPrefix;
    private @Nullable Monitor monitor;

    private record Monitor(QmHost.Pipe pipe, ByteArrayOutputStream output) {}

    public Qm(int id, QmHost host, LabSettings.Hypervisor settings, Duration deadline, Waiter waiter) {
        this.id = id;
        this.host = host;
        this.settings = settings;
        this.deadline = deadline;
        this.waiter = waiter;
        dumpPrefix = "replayd-" + id + "-";
    }

    /** {@code running}, {@code stopped}, or another of QEMU's states. */
    public String status() {
        return Retries.idempotent(() -> run("status", String.valueOf(id)))
                .out()
                .replaceFirst("(?s).*status:", "")
                .strip();
    }

    /** Not retried: the key may have arrived. */
    public void sendKey(String key) {
        run("sendkey", String.valueOf(id), key);
    }

    /** Only a key wakes a display. Ctrl alone does nothing else, whereas five taps of Shift raise a dialog. */
    public void wakeDisplay() {
        Retries.idempotent(() -> run("sendkey", String.valueOf(id), "ctrl"));
    }

    public Picture screendump() {
        return Retries.idempotent(this::dumpOnce);
    }

    /** Removes the dumps that a killed daemon left, or that came after their deadline. Only for the lease's holder. */
    public void removeOldDumps() {
        host.list(settings.dumpFolder()).stream()
                .filter(name -> name.matches(dumpPrefix + "[0-9a-f-]{36}\\.ppm"))
                .forEach(name -> host.delete(settings.dumpFolder() + "/" + name));
    }

    public void close() {
        if (monitor != null) {
            monitor.pipe().close();
            monitor = null;
        }
    }

    private CommandOutput run(String... arguments) {
        List<String> words =
                Stream.concat(Stream.of(settings.qm()), Stream.of(arguments)).toList();
        return host.run(words).orThrow(String.join(" ", words));
    }

    private Picture dumpOnce() {
        // A fresh name, since a failed dump leaves an old file as it was. A random one, since the folder is public.
        String file = settings.dumpFolder() + "/" + dumpPrefix + UUID.randomUUID() + ".ppm";
        Monitor open = openMonitor();
        boolean reusable = false;
        try {
            open.pipe().send("screendump " + (file.contains(" ") ? "\"" + file + "\"" : file));
            if (!settings.keepMonitorOpen()) {
                open.pipe().endInput();
            }
            Picture picture = awaitDump(open, file);
            reusable = settings.keepMonitorOpen();
            return picture;
        } finally {
            if (!reusable) {
                close();
            }
            host.delete(file);
        }
    }

    private Picture awaitDump(Monitor open, String file) {
        Stopwatch watch = new Stopwatch();
        try {
            return waiter.until("a screendump of VM " + id, deadline, FILE_POLL, () -> {
                boolean ended = !open.pipe().running();
                Optional<Picture> picture = host.read(file).flatMap(Ppm::decode);
                if (picture.isPresent()) {
                    return Look.met(picture.get());
                }
                Matcher complaint = COMPLAINT.matcher(open.output().toString(UTF_8));
                boolean complained = complaint.find();
                if (complained || ended) {
                    throw new LabFault(
                            LabFault.Severity.PASSING,
                            "`qm monitor " + id + "` gave no screendump: "
                                    + (complained
                                            ? complaint.group()
                                            : "it ended; check that the VM exists, runs and has a display"));
                }
                if (settings.keepMonitorOpen() && watch.past(deadline.dividedBy(2))) {
                    // qm may be holding an error message in its buffer, which it prints only when it ends.
                    open.pipe().endInput();
                }
                return Look.notYet("no whole file came at " + file);
            });
        } catch (TimedOut e) {
            throw new LabFault(LabFault.Severity.PASSING, String.valueOf(e.getMessage()), e);
        }
    }

    private Monitor openMonitor() {
        if (monitor == null || !monitor.pipe().running()) {
            close();
            ByteArrayOutputStream output = new ByteArrayOutputStream();
            monitor = new Monitor(host.open(List.of(settings.qm(), "monitor", String.valueOf(id)), output), output);
        }
        monitor.output().reset();
        return monitor;
    }
}
