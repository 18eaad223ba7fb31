package sots.replayd.lab.guest;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import sots.replayd.lab.CommandOutput;
import sots.replayd.lab.LabFault;
import sots.replayd.lab.ssh.Connection;
import sots.replayd.lab.ssh.Retries;

/**
 * Scheduled tasks and processes on the guest. The commands mean the same to cmd.exe and PowerShell, and only
 * numbers and names are read from their output, since the rest is translated.
 */
public final class GuestTools {
    private static final Pattern PROCESS_ROW = Pattern.compile("^\"([^\"]+)\",\"(\\d+)\"", Pattern.MULTILINE);
    private static final Pattern TASK_ROW =
            Pattern.compile("^(?:\"[^\"]*\",){3}\"([^\"]*)\",(?:\"[^\"]*\",){2}\"(-?\\d+)\"", Pattern.MULTILINE);

    private static final int RUNNING = 0x41301;

    /** A task's last result if it was started while it was still running, or while nobody was logged on. */
    private static final int REFUSED = 0x800710E0;

    private final Connection connection;

    /**
     * Which words of the status column mean "running". Windows translates them, so they are learned from result codes.
     */
    private final Map<String, Boolean> meansRunning = new HashMap<>(Map.of("Running", true, "Ready", false));

    private enum TaskState {
        RUNNING,
        REFUSED,
        IDLE
    }

    GuestTools(Connection connection) {
        this.connection = connection;
    }

    /** Not retried. Success does not prove that anything started: the caller must wait for an effect. */
    public void runTask(String task) {
        String command = "schtasks /Run /TN \"" + task + "\"";
        connection.exec(command).orThrow(command);
    }

    void endTask(String task) {
        Retries.idempotent(() -> connection.exec("schtasks /End /TN \"" + task + "\""));
    }

    /** The task's row, with every column. Throws if there is no such task. */
    public String describeTask(String task) {
        String command = "schtasks /Query /TN \"" + task + "\" /V /FO CSV /NH";
        return Retries.idempotent(() -> connection.exec(command))
                .orThrow(command)
                .out();
    }

    public boolean taskRunning(String task) {
        return state(task) == TaskState.RUNNING;
    }

    /** A task that needs the desktop reports success and starts nothing while nobody is logged on. */
    public void requireNotRefused(String task) {
        if (state(task) == TaskState.REFUSED && !someoneIsLoggedOn()) {
            throw new LabFault(
                    LabFault.Severity.LASTING,
                    "Windows refused to start the task " + task
                            + " (0x800710E0), and nobody is logged on; log on at the guest's console");
        }
    }

    private TaskState state(String task) {
        String description = describeTask(task);
        Matcher row = TASK_ROW.matcher(description);
        if (!row.find()) {
            throw new LabFault(
                    LabFault.Severity.PASSING, "schtasks gave no last result for " + task + ": " + description.strip());
        }
        int result = (int) Long.parseLong(row.group(2));
        if (result != REFUSED) {
            meansRunning.putIfAbsent(row.group(1), result == RUNNING);
            return result == RUNNING ? TaskState.RUNNING : TaskState.IDLE;
        }
        boolean running = Optional.ofNullable(meansRunning.get(row.group(1))).orElseGet(this::someoneIsLoggedOn);
        if (!running) {
            meansRunning.put(row.group(1), false);
        }
        return running ? TaskState.RUNNING : TaskState.REFUSED;
    }

    private boolean someoneIsLoggedOn() {
        return !processesNamed("explorer.exe").isEmpty();
    }

    /** Windows Error Reporting, which keeps a crashed program listed behind its dialog. */
    public Set<Integer> errorReports() {
        return processesNamed("WerFault.exe");
    }

    public Set<Integer> processesNamed(String executable) {
        return Retries.idempotent(() -> {
            CommandOutput output = connection.exec("tasklist /FO CSV /NH");
            List<MatchResult> rows = PROCESS_ROW.matcher(output.out()).results().toList();
            // Windows always has processes. An empty list is a failure, and must not read as "the game has died".
            if (rows.isEmpty()) {
                throw new LabFault(LabFault.Severity.PASSING, "`tasklist` listed nothing; " + output.said());
            }
            return rows.stream()
                    .filter(row -> row.group(1).equalsIgnoreCase(executable))
                    .map(row -> Integer.valueOf(row.group(2)))
                    .collect(Collectors.toSet());
        });
    }

    /** Returns before the process is gone. */
    public void kill(int pid) {
        Retries.idempotent(() -> connection.exec("taskkill /F /PID " + pid));
    }
}
