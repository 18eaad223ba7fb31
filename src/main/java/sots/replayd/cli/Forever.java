package sots.replayd.cli;

import java.util.concurrent.CompletableFuture;

/** Keeps a server's process alive until a signal ends it. */
final class Forever {
    private Forever() {}

    static int run(Runnable close, Runnable announce) {
        Runtime.getRuntime().addShutdownHook(new Thread(close, "shutdown"));
        announce.run();
        new CompletableFuture<Void>().join();
        return 0;
    }
}
