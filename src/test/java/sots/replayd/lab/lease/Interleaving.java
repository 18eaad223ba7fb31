package sots.replayd.lab.lease;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import sots.replayd.sim.SimVm;

/** Lets the SFTP requests of several daemons through one at a time, in an order that a seed decides. */
final class Interleaving {
    private static final int[] BURSTS = {1, 1, 1, 2, 5, 20, 150};

    private final SimVm guest;
    private final Map<Object, SteppedDaemon> byConnection = new ConcurrentHashMap<>();
    private volatile SteppedDaemon running;

    private static final class SteppedDaemon {
        /** True for a request that waits, and false once the work has ended. */
        final BlockingQueue<Boolean> events = new LinkedBlockingQueue<>();

        final Semaphore passes = new Semaphore(0);
        CompletableFuture<Void> work;
    }

    Interleaving(SimVm guest) {
        this.guest = guest;
    }

    /** Runs {@code between} before each request. The first daemon has a head start of that many. */
    void run(Random random, int headStart, Runnable between, Runnable... works) throws InterruptedException {
        guest.beforeEachSftpRequest(this::await);
        List<SteppedDaemon> all = new ArrayList<>();
        for (Runnable work : works) {
            all.add(start(work));
        }
        List<SteppedDaemon> active = new ArrayList<>(all);
        running = active.getFirst();
        for (int burst = headStart; !active.isEmpty(); burst--) {
            if (burst <= 0 || !active.contains(running)) {
                running = active.get(random.nextInt(active.size()));
                burst = BURSTS[random.nextInt(BURSTS.length)];
            }
            between.run();
            int refusals = guest.refusals();
            running.passes.release();
            if (!running.events.take()) {
                active.remove(running);
            } else if (guest.refusals() > refusals) {
                // It pauses before it tries again, and the daemon that has the file open goes on meanwhile.
                running = active.get((active.indexOf(running) + 1) % active.size());
                burst = 2 + random.nextInt(6);
            }
        }
        guest.beforeEachSftpRequest(connection -> {});
        all.forEach(daemon -> daemon.work.join());
    }

    private SteppedDaemon start(Runnable work) throws InterruptedException {
        SteppedDaemon daemon = new SteppedDaemon();
        running = daemon;
        daemon.work = CompletableFuture.runAsync(work, task -> new Thread(task).start())
                .whenComplete((nothing, failure) -> daemon.events.add(false));
        if (!daemon.events.take()) {
            daemon.work.join();
            throw new AssertionError("a daemon has sent no request");
        }
        return daemon;
    }

    private void await(Object connection) {
        SteppedDaemon daemon = byConnection.computeIfAbsent(connection, _ -> running);
        daemon.events.add(true);
        daemon.passes.acquireUninterruptibly();
    }
}
