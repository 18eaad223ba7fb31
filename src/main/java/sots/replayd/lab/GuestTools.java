package sots.replayd.lab;

import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Scheduled tasks and processes on the guest. The commands mean the same to cmd.exe and PowerShell, and only
 * numbers and names are read from their output, since the rest is translated.
 */
public final class GuestTools {
    private static final Pattern PROCESS_ROW = Pattern.compile("^\"([^\"]+)\",\"(\\d+)\"", Pattern.MULTILINE);
    private static final Pattern LAST_RESULT = Pattern.compile("^(?:\"[^\"]*\",){6}\"(-?\\d+)\"", Pattern.MULTILINE);
    /** 0x41301, "running", and 0x800710E0, which replaces it when a second start is ignored. */
    private static final Set<Integer> RUNNING = Set.of(0x41301, 0x800710E0);

    private final Connection connection;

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
        String description = describeTask(task);
        Matcher row = LAST_RESULT.matcher(description);
        if (!row.find()) {
            throw new LabFault(
                    LabFault.Kind.PASSING, "schtasks gave no last result for " + task + ": " + description.strip());
        }
        return RUNNING.contains((int) Long.parseLong(row.group(1)));
    }

    public Set<Integer> processesNamed(String executable) {
        return Retries.idempotent(() -> {
            Output output = connection.exec("tasklist /FO CSV /NH");
            List<MatchResult> rows = PROCESS_ROW.matcher(output.out()).results().toList();
            // Windows always has processes. An empty list is a failure, and must not read as "the game has died".
            if (rows.isEmpty()) {
                throw new LabFault(LabFault.Kind.PASSING, "`tasklist` listed nothing; " + output.said());
            }
            return rows.stream()
                    .filter(row -> row.group(1).equalsIgnoreCase(executable))
                    .map(row -> Integer.valueOf(row.group(2)))
                    .collect(Collectors.toSet());
        });
    }

    /** Returns before the process is gone. */
    void kill(int pid) {
        Retries.idempotent(() -> connection.exec("taskkill /F /PID " + pid));
    }
}
