package sots.replayd.waiting;

/** What one look at the world found. A condition only looks; the {@link Waiter} owns the clock. */
public sealed interface Look<T> {
    record Met<T>(T value) implements Look<T> {}

    /** @param soon whether the next look should not be long in coming, however long the wait has been */
    record NotYet<T>(String saw, boolean soon) implements Look<T> {}

    static <T> Look<T> met(T value) {
        return new Met<>(value);
    }

    static <T> Look<T> notYet(String saw) {
        return new NotYet<>(saw, false);
    }

    static <T> Look<T> soon(String saw) {
        return new NotYet<>(saw, true);
    }

    static Look<Boolean> when(boolean holds, String sawOtherwise) {
        return holds ? met(true) : notYet(sawOtherwise);
    }
}
