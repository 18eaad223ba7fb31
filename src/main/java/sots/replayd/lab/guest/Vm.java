package sots.replayd.lab.guest;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import sots.replayd.lab.LabSettings;
import sots.replayd.lab.hypervisor.LocalQmHost;
import sots.replayd.lab.hypervisor.Qm;
import sots.replayd.lab.hypervisor.QmHost;
import sots.replayd.lab.hypervisor.SshQmHost;
import sots.replayd.lab.ssh.Connection;
import sots.replayd.lab.ssh.SftpFiles;
import sots.replayd.lab.ssh.SshTarget;
import sots.replayd.waiting.Look;
import sots.replayd.waiting.TimedOut;
import sots.replayd.waiting.Waiter;

/** One VM's connections. They belong to one thread; any thread may {@link #stop} that thread's work. */
public final class Vm implements AutoCloseable {
    private static final Duration TASK_END = Duration.ofSeconds(5);

    private final int id;
    private final LabSettings settings;
    private final LabSettings.Ssh login;
    private final Waiter waiter;
    private final List<Connection> connections = new ArrayList<>();
    private final SftpFiles files;
    private final GuestTools tools;
    private final Qm qm;

    public Vm(LabSettings settings, LabSettings.VmSettings machine) {
        this.settings = settings;
        id = machine.id();
        login = machine.ssh();
        waiter = new Waiter(settings.pace().look());
        Connection guest = connection("the guest of VM " + id, machine.ssh());
        files = new SftpFiles(guest);
        tools = new GuestTools(guest);
        Duration call = settings.deadlines().call();
        LabSettings.Ssh proxmox = settings.hypervisor().ssh();
        QmHost host = proxmox == null
                ? new LocalQmHost(call, waiter)
                : new SshQmHost(connection("the Proxmox host", proxmox));
        qm = new Qm(id, host, settings.hypervisor(), call, waiter);
    }

    private Connection connection(String name, LabSettings.Ssh ssh) {
        Connection connection = new Connection(name, ssh, settings.deadlines().call(), waiter);
        connections.add(connection);
        return connection;
    }

    public int id() {
        return id;
    }

    /** The guest's host, port and jump hosts, as resolved through the SSH configuration. */
    public String address() {
        return SshTarget.resolve(login).address();
    }

    public LabSettings settings() {
        return settings;
    }

    public Waiter waiter() {
        return waiter;
    }

    public SftpFiles files() {
        return files;
    }

    public GuestTools tools() {
        return tools;
    }

    public Qm qm() {
        return qm;
    }

    public Set<Integer> gameProcesses() {
        return tools.processesNamed(settings.game().executable());
    }

    /** Windows ends a task about a second later, and until then drops any start of it. Its children live on. */
    public void endTask(String task) {
        tools.endTask(task);
        try {
            waiter.until("the task " + task + " to end", TASK_END, () -> Look.when(!tools.taskRunning(task), "it ran"));
        } catch (TimedOut stillListed) {
            // Carry on, so that the guest's files are still restored. At worst one later start is ignored.
        }
    }

    /** Makes the current wait or call, and later ones until {@code waiter().carryOn()}, throw {@link Stopped}. */
    public void stop() {
        waiter.stop();
        connections.forEach(Connection::abort);
    }

    /** Lets go of the connections. The next call makes them again. */
    @Override
    public void close() {
        qm.close();
        connections.forEach(Connection::disconnect);
    }
}
