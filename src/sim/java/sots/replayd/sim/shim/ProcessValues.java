package sots.replayd.sim.shim;

import java.util.concurrent.ThreadLocalRandom;
import tools.jackson.databind.node.ObjectNode;

/** The values in a trace that differ from one process to the next, though both play the same game. */
final class ProcessValues {
    // The lab's seed is not used, since two labs with one seed must not share their addresses either.
    private final int heap = ThreadLocalRandom.current().nextInt(1 << 20, 1 << 26) * 16;
    private final int handle = ThreadLocalRandom.current().nextInt(1, 1 << 28) * 4;
    private final int ticksAtLaunch = ThreadLocalRandom.current().nextInt(1 << 30);
    private final long launched = System.nanoTime();

    ObjectNode pointerTo(String object) {
        return TypedValues.pointer(heap + (object.hashCode() & 0xffff) * 16);
    }

    ObjectNode handle() {
        return TypedValues.u32(handle);
    }

    ObjectNode ticks() {
        return TypedValues.u32(ticksAtLaunch + (int) (micros() / 1000));
    }

    long micros() {
        return (System.nanoTime() - launched) / 1000;
    }
}
