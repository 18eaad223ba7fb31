package sots.replayd.sim;

import java.io.Closeable;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;
import sots.replayd.sim.ssh.Endpoint;
import sots.replayd.sim.ssh.FolderSftp;
import sots.replayd.sim.ssh.Keys;
import sots.replayd.store.Refusal;
import tools.jackson.databind.json.JsonMapper;

/** A running simulated lab: a hypervisor and its guests, with all their files in one folder. */
public final class SimLab implements AutoCloseable {
    private static final int FIRST_VM = 140;
    private static final String PORTS = "ports.properties";
    private static final String OWNER_ONLY = "rwx------";
    private static final String READABLE = "rw-r--r--";

    private final Path dir;
    private final Map<Integer, SimVm> vms = new TreeMap<>();
    private final Map<Integer, GameActivity> activities = new ConcurrentSkipListMap<>();
    private final Deque<Closeable> opened = new ArrayDeque<>();

    private SimLab(Path dir) {
        this.dir = dir;
    }

    /** Starts a lab in {@code dir}. One that was there before keeps its keys, its disks and, if free, its ports. */
    public static SimLab start(Path dir, SimSettings settings) {
        var lab = new SimLab(dir.toAbsolutePath().normalize());
        try {
            lab.open(settings);
            return lab;
        } catch (IOException e) {
            lab.close();
            throw new Refusal("cannot start a simulated lab in " + dir + ": " + e, e);
        } catch (RuntimeException e) {
            lab.close();
            throw e;
        }
    }

    public Path config() {
        return dir.resolve("lab.yml");
    }

    public SimVm vm(int id) {
        SimVm vm = vms.get(id);
        if (vm == null) {
            throw new IllegalArgumentException("there is no VM " + id + ", only " + vms.keySet());
        }
        return vm;
    }

    @Override
    public void close() {
        synchronized (opened) {
            while (!opened.isEmpty()) {
                GuestContext.GuestAction closing = opened.pop()::close;
                closing.runUnchecked();
            }
        }
    }

    private void open(SimSettings settings) throws IOException {
        Path dumps = Files.createDirectories(dir.resolve("dumps"));
        lock();
        Files.deleteIfExists(config());
        Keys keys = Keys.in(dir);
        var ports = new Properties();
        if (Files.exists(dir.resolve(PORTS))) {
            ports.load(new StringReader(Files.readString(dir.resolve(PORTS))));
        }
        var allowance = new Allowance(settings.vms());
        Map<Integer, Integer> guestPorts = new TreeMap<>();
        for (int id = FIRST_VM; id < FIRST_VM + settings.vms(); id++) {
            var activity = new GameActivity(this::writeBusy);
            activities.put(id, activity);
            var vm = new SimVm(id, dir.resolve("vm" + id).resolve("C"), settings, keys, allowance, activity);
            opened.push(vm::close);
            vms.put(id, vm);
            guestPorts.put(id, listen(vm.ssh(), "vm" + id, ports, settings));
        }
        var qm = new SimQm(vms, dumps, settings);
        var hypervisor = new Endpoint(keys, "root", qm, new FolderSftp(dumps));
        opened.push(hypervisor);
        int hypervisorPort = listen(hypervisor, "hypervisor", ports, settings);
        var relay = new QmRelay(qm);
        opened.push(relay);

        var portLines = new StringBuilder();
        var knownHosts = new StringBuilder();
        for (String host : ports.stringPropertyNames()) {
            int port = Integer.parseInt(ports.getProperty(host, "0"));
            portLines.append(host + "=" + port + "\n");
            knownHosts.append(keys.knownHostsLine(settings.listen().advertisedHost(), port));
        }
        write(PORTS, portLines.toString(), READABLE);
        write("known_hosts", knownHosts.toString(), READABLE);
        write("qm", relay.script(), OWNER_ONLY);
        writeBusy();
        write("lab.yml", new LabFile(dir, settings).text(hypervisorPort, guestPorts), READABLE);
    }

    private void lock() throws IOException {
        var lock = FileChannel.open(dir.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        opened.push(lock);
        String taken = "a simulated lab is already running in " + dir + "; stop it, or use another folder";
        try {
            if (lock.tryLock() == null) {
                throw new Refusal(taken);
            }
        } catch (OverlappingFileLockException e) {
            throw new Refusal(taken, e);
        }
    }

    private static int listen(Endpoint endpoint, String host, Properties ports, SimSettings settings)
            throws IOException {
        int port = endpoint.listen(settings.listen().address(), Integer.parseInt(ports.getProperty(host, "0")));
        ports.setProperty(host, Integer.toString(port));
        return port;
    }

    private synchronized void writeBusy() {
        Map<Integer, Object> reports = new TreeMap<>();
        activities.forEach((id, activity) -> reports.put(id, activity.report()));
        try {
            write("busy.json", JsonMapper.shared().writeValueAsString(reports) + "\n", READABLE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Atomic but not synced: {@code busy.json} is written at every click, and is of no use after a power cut. */
    private void write(String name, String text, String permissions) throws IOException {
        Path temp = Files.writeString(Files.createTempFile(dir, ".", ".tmp"), text);
        Files.setPosixFilePermissions(temp, PosixFilePermissions.fromString(permissions));
        Files.move(temp, dir.resolve(name), StandardCopyOption.ATOMIC_MOVE);
    }
}
