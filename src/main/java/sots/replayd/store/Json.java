package sots.replayd.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The one JSON mapper, and versioned JSON files. */
public final class Json {
    public static final JsonMapper MAPPER = new JsonMapper();

    private Json() {}

    public static String line(Object value) {
        return MAPPER.writeValueAsString(value);
    }

    public static String pretty(Object value) {
        return MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(value);
    }

    public static void write(Path file, Object value) {
        AtomicFiles.write(file, (pretty(value) + "\n").getBytes(UTF_8));
    }

    /** Reads a file whose {@code format} key must be {@code format}. */
    public static <T> T read(Path file, int format, Class<T> type) {
        return bind(file, tree(file), format, type);
    }

    /** The same, and every key must be there whose component may not be null. */
    public static <T> T readWhole(Path file, int format, Class<T> type) {
        return bindWhole(file, tree(file), format, type);
    }

    public static <T> T bindWhole(Path file, JsonNode tree, int format, Class<T> type) {
        return bind(RequiredKeys.MAPPER, file, tree, format, type);
    }

    public static JsonNode tree(Path file) {
        try {
            return MAPPER.readTree(AtomicFiles.readStored(file));
        } catch (JacksonException e) {
            throw damaged(file, e);
        }
    }

    public static <T> T bind(Path file, JsonNode tree, int format, Class<T> type) {
        return bind(MAPPER, file, tree, format, type);
    }

    private static <T> T bind(JsonMapper mapper, Path file, JsonNode tree, int format, Class<T> type) {
        int found = tree.path("format").asInt(0);
        if (found != format) {
            throw new Damaged(file + ": has format " + found + ", and this replayd reads format " + format
                    + (found > format ? "; upgrade replayd" : ""));
        }
        try {
            return mapper.treeToValue(tree, type);
        } catch (JacksonException e) {
            throw damaged(file, e);
        }
    }

    /** The entries of a log with one JSON object a line. A line that a crash has cut is skipped. */
    public static <T> List<T> lines(byte[] log, Class<T> type) {
        return lines(MAPPER, log, type);
    }

    /** The same, with the keys that {@link #readWhole} asks for. */
    public static <T> List<T> linesWhole(byte[] log, Class<T> type) {
        return lines(RequiredKeys.MAPPER, log, type);
    }

    private static <T> List<T> lines(JsonMapper mapper, byte[] log, Class<T> type) {
        List<T> entries = new ArrayList<>();
        new String(log, UTF_8).lines().filter(line -> !line.isBlank()).forEach(line -> {
            try {
                entries.add(mapper.readValue(line, type));
            } catch (tools.jackson.core.exc.StreamReadException cut) {
                // Nothing acts on an entry before it is whole on disk, so a cut one never happened.
            }
        });
        return entries;
    }

    public static Damaged damaged(Path file, JacksonException e) {
        return new Damaged(
                file + ": damaged: "
                        + e.getOriginalMessage().lines().findFirst().orElse(""),
                e);
    }
}
