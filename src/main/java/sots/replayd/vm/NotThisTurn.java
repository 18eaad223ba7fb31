package sots.replayd.vm;

/** The game's saves are not those of one End Turn from our input. */
final class NotThisTurn extends RuntimeException {
    private static final long serialVersionUID = 1L;

    NotThisTurn(String message) {
        super(message);
    }
}
