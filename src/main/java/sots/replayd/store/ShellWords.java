package sots.replayd.store;

import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Quotes words for a POSIX shell, so that none is read as syntax. */
public final class ShellWords {
    private ShellWords() {}

    public static String of(Object... words) {
        return Stream.of(words)
                .map(Object::toString)
                .map(word -> word.matches("[\\w./-]+") ? word : "'" + word.replace("'", "'\\''") + "'")
                .collect(Collectors.joining(" "));
    }
}
