package sots.replayd.sim.ssh;

import java.io.BufferedReader;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** The standard streams of one command. Output is given a line at a time, without its line end. */
public record CommandStreams(BufferedReader in, Consumer<String> out, Consumer<String> err) {

    /** Prints an error, and gives back the exit code. */
    public int fail(int code, String message) {
        err.accept(message);
        return code;
    }

    /** Splits a command at its spaces, but for those between a pair of one of {@code quotes}. */
    public static List<String> words(String command, String quotes) {
        String quoted = "([" + quotes + "])(.*?)\\1";
        return Pattern.compile("(?:" + quoted + "|\\S)+")
                .matcher(command)
                .results()
                .map(word -> word.group().replaceAll(quoted, "$2"))
                .toList();
    }
}
