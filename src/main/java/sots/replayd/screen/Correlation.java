package sots.replayd.screen;

/** The normalised correlation of two sets of gradients. */
final class Correlation {
    private long product;
    private long expected;
    private long seen;

    void add(int expectedAcross, int expectedDown, int across, int down) {
        product += expectedAcross * across + expectedDown * down;
        expected += expectedAcross * expectedAcross + expectedDown * expectedDown;
        seen += across * across + down * down;
    }

    void add(Correlation other) {
        product += other.product;
        expected += other.expected;
        seen += other.seen;
    }

    /** The sum of the squares of the expected gradients. */
    long energy() {
        return expected;
    }

    double value() {
        return product == 0 ? 0 : product / Math.sqrt((double) expected * seen);
    }
}
