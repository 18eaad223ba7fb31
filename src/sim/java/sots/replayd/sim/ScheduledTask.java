package sots.replayd.sim;

import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A scheduled task with Windows's default policy: a start while it runs is ignored. */
final class ScheduledTask {
    private static final int RUNNING = 0x41301;
    private static final int NEVER_RUN = 0x41303;
    private static final int ENDED = 0x41306;
    private static final int REFUSED = 0x800710E0;

    /** What the task runs. An IOException is exit code 1. */
    interface TaskBody {
        void run() throws IOException, InterruptedException;
    }

    private final String name;
    private final String command;
    private final TaskBody program;
    private @Nullable Thread process;
    private int lastResult = NEVER_RUN;

    ScheduledTask(String name, String command, TaskBody program) {
        this.name = name;
        this.command = command;
        this.program = program;
    }

    String name() {
        return name;
    }

    String command() {
        return command;
    }

    synchronized int lastResult() {
        return lastResult;
    }

    synchronized boolean running() {
        return process != null;
    }

    /** False if it was running already. */
    synchronized boolean start() {
        if (process != null) {
            refuse();
            return false;
        }
        lastResult = RUNNING;
        process = GuestContext.threads("sim-task-" + name).newThread(this::run);
        process.start();
        return true;
    }

    synchronized void refuse() {
        lastResult = REFUSED;
    }

    /** What ends this start of the task, and no later one. */
    synchronized Runnable ending() {
        Thread current = process;
        return () -> end(current);
    }

    private synchronized void end(@Nullable Thread start) {
        if (Objects.equals(process, start)) {
            end();
        }
    }

    synchronized void end() {
        if (process != null) {
            process.interrupt();
            process = null;
            lastResult = ENDED;
        }
    }

    private void run() {
        int result = 1;
        try {
            program.run();
            result = 0;
        } catch (IOException | InterruptedException failedOrEnded) {
            // The result stays 1, unless end() has given it one.
        } finally {
            exited(result);
        }
    }

    private synchronized void exited(int result) {
        if (Thread.currentThread().equals(process)) {
            process = null;
            lastResult = result;
        }
    }
}
