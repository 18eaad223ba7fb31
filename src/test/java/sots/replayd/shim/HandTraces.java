package sots.replayd.shim;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Traces written by hand, with ' for ". */
record HandTraces(Path folder) {
    static final String META = "{'build':'b','hooks':{}}";

    /** The line after this mark is the first of the turn. */
    static final String END_TURN = "<End Turn>";

    static String call(String hook, String rest) {
        return "{'hook':'" + hook + "','mode':'MODE'," + rest + "}";
    }

    static String call(String hook, Object arg, Object ret) {
        return call(hook, "'args':[" + arg + "],'ret':" + ret);
    }

    static List<String> lines(List<Suspect> suspects) {
        return suspects.stream()
                .flatMap(suspect -> suspect.fields().stream().map(field -> suspect.hook() + " " + field.line()))
                .toList();
    }

    TracePart build(String... lines) {
        return write("replace", lines);
    }

    TracePart control(String... lines) {
        return write("trace", lines);
    }

    private TracePart write(String mode, String... lines) {
        String text =
                (META + "\n" + String.join("\n", lines)).replace("MODE", mode).replace('\'', '"');
        try {
            Path file = Files.createTempFile(folder, mode, ".jsonl");
            Files.writeString(file, text.replace(END_TURN + "\n", ""));
            return new TracePart(file, Math.max(0, text.indexOf(END_TURN)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
