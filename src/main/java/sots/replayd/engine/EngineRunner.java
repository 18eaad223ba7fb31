package sots.replayd.engine;

import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import sots.replayd.attempt.Runner;
import sots.replayd.attempt.SessionRequest;
import sots.replayd.waiting.Stopped;

/** One slot for running the engine. A verify has as many as it may play turns at once. */
public final class EngineRunner implements Runner {
    private final int id;
    private final EngineCommand command;

    // This object's lock guards these.
    private @Nullable EngineProcess running;
    private boolean stopped;

    public EngineRunner(int id, EngineCommand command) {
        this.id = id;
        this.command = command;
    }

    @Override
    public int id() {
        return id;
    }

    @Override
    public String name() {
        return "job " + id;
    }

    @Override
    public Acquisition acquire(SessionRequest request) {
        return new Acquired(new EngineSession(this, command, request));
    }

    @Override
    public Optional<String> holder() {
        return Optional.empty();
    }

    @Override
    public boolean needsRecovery() {
        return false;
    }

    @Override
    public void recover(Consumer<String> notes) {}

    @Override
    public synchronized void stop() {
        stopped = true;
        if (running != null) {
            running.kill();
        }
    }

    @Override
    public synchronized void carryOn() {
        stopped = false;
    }

    @Override
    public void close() {}

    synchronized EngineProcess newProcess() {
        throwIfStopped();
        running = new EngineProcess();
        return running;
    }

    synchronized void throwIfStopped() {
        if (stopped) {
            throw new Stopped();
        }
    }
}
