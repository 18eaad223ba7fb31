package sots.replayd.screen;

import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import sots.replayd.store.Json;
import sots.replayd.store.Refusal;

/** When each reference last matched. It is only shown to people, so a file that is lost or damaged is no fault. */
public final class LastMatches {
    private static final int FORMAT = 1;

    private final Path file;
    private final Map<Reference, Seen> unsaved = new HashMap<>();

    public record Seen(Instant at, double score) {}

    record Stored(int format, Map<String, Seen> references) {}

    LastMatches(Path file) {
        this.file = file;
    }

    synchronized void note(Reference reference, Match match) {
        unsaved.put(reference, new Seen(Instant.now(), match.score()));
    }

    /** By the references' ids. */
    public synchronized Map<String, Seen> all() {
        Map<String, Seen> all = new TreeMap<>();
        try {
            all.putAll(Json.read(file, FORMAT, Stored.class).references());
        } catch (Refusal missingOrDamaged) {
            // The next save writes it anew.
        }
        unsaved.forEach((reference, seen) -> all.put(reference.id(), seen));
        return all;
    }

    public synchronized void save() {
        try {
            if (!unsaved.isEmpty()) {
                Json.write(file, new Stored(FORMAT, all()));
                unsaved.clear();
            }
        } catch (UncheckedIOException diskFull) {
            // They stay in memory for the next save.
        }
    }
}
