package sots.replayd.store;

import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A command line for a POSIX shell, in which no word can be syntax. */
public final class ShellWords {
    private ShellWords() {}

    public static String of(Object... words) {
        return Stream.of(words)
                .map(Object::toString)
                .map(word -> word.matches("[\\w./-]+") ? word : "'" + word.replace("'", "'\\''") + "'")
                .collect(Collectors.joining(" "));
    }
}
