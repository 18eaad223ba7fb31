package sots.replayd.waiting;

/** What one look at the world found. A condition only looks; the {@link Waiter} owns the clock. */
public sealed interface Look<T> {
    record Met<T>(T value) implements Look<T> {}

    record NotYet<T>(String saw) implements Look<T> {}

    static <T> Look<T> met(T value) {
        return new Met<>(value);
    }

    static <T> Look<T> notYet(String saw) {
        return new NotYet<>(saw);
    }

    static Look<Boolean> when(boolean holds, String sawOtherwise) {
        return holds ? met(true) : notYet(sawOtherwise);
    }
}
