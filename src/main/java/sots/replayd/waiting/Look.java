package sots.replayd.waiting;

/** The result of checking a condition once. The condition only checks; the {@link Waiter} does the timing. */
public sealed interface Look<T> {
    record Met<T>(T value) implements Look<T> {}

    /** @param soon whether to check again after the shortest pause, however long the wait has been */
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
