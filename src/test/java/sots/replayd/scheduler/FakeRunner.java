package sots.replayd.scheduler;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.reflect.Executable;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import sots.replayd.attempt.Attempt;
import sots.replayd.attempt.Job;
import sots.replayd.attempt.Runner;
import sots.replayd.attempt.RunnerFault;
import sots.replayd.attempt.Session;
import sots.replayd.attempt.SessionRequest;
import sots.replayd.checksum.Digest;
import sots.replayd.shim.ShimConfig;
import sots.replayd.store.Sha;
import sots.replayd.waiting.Look;
import sots.replayd.waiting.Waiter;

/** Plays every turn as the chain of {@link SchedulerTest} has it, at once, unless a test says otherwise. */
final class FakeRunner implements Runner {
    /** "acquire N", "play N turn T", "release N" and "recover", where N is a run. */
    final List<String> calls = new CopyOnWriteArrayList<>();

    volatile String heldBy;
    volatile RunnerFault out;
    volatile IntPredicate hangsAt = turn -> false;
    volatile IntConsumer beforeTurn = turn -> {};
    volatile Runnable beforeRelease = () -> {};

    private final int id;
    private final Waiter waiter = new Waiter(Duration.ofMillis(1));

    FakeRunner(int id) {
        this.id = id;
    }

    static Sha save(int turn) {
        return Sha.of(("turn " + turn).getBytes(UTF_8));
    }

    static Digest root(int turn) {
        return new Digest(0, turn);
    }

    @Override
    public int id() {
        return id;
    }

    @Override
    public String name() {
        return "runner " + id;
    }

    @Override
    public Acquisition acquire(SessionRequest request) {
        throwIfOut();
        String holder = heldBy;
        if (holder != null) {
            return new HeldByAnother(holder);
        }
        calls.add("acquire " + request.run());
        return new Acquired(new FakeSession(request.run()));
    }

    @Override
    public Optional<String> holder() {
        return Optional.ofNullable(heldBy);
    }

    @Override
    public boolean needsRecovery() {
        return false;
    }

    @Override
    public void recover(Consumer<String> notes) {
        notes.accept(name() + " has recovered");
    }

    @Override
    public void stop() {
        waiter.stop();
    }

    @Override
    public void carryOn() {
        waiter.carryOn();
    }

    @Override
    public void close() {}

    private void throwIfOut() {
        RunnerFault fault = out;
        if (fault != null) {
            throw fault;
        }
    }

    private final class FakeSession implements Session {
        private final int run;

        FakeSession(int run) {
            this.run = run;
        }

        @Override
        public Executable game() {
            return new Executable("game.exe", save(0));
        }

        @Override
        public byte[] installedDll() {
            return new byte[1];
        }

        @Override
        public ShimConfig installedConfig() {
            return ShimConfig.EMPTY;
        }

        @Override
        public void checkReachable() {
            throwIfOut();
        }

        @Override
        public Attempt play(int number, Job job, List<Attempt> earlier) {
            int turn = job.turn();
            calls.add("play " + run + " turn " + turn);
            beforeTurn.accept(turn);
            waiter.until("the test", Duration.ofMinutes(1), () -> Look.when(!hangsAt.test(turn), "it hung"));
            Attempt.Outcome outcome = out != null
                    ? new Attempt.Failed(Attempt.Cause.LAB, "step", "out", false, null, null)
                    : new Attempt.Played(save(turn), job.preTurn(), root(turn), List.of());
            return new Attempt(
                    number,
                    job,
                    id,
                    Attempt.Reached.LAUNCHED,
                    Instant.EPOCH,
                    1,
                    "attempt",
                    List.of(),
                    outcome,
                    null,
                    null,
                    null);
        }

        @Override
        public Optional<String> release() {
            beforeRelease.run();
            waiter.throwIfStopped();
            throwIfOut();
            calls.add("release " + run);
            return Optional.empty();
        }
    }
}
