package sots.replayd.lab;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import sots.replayd.store.Json;
import sots.replayd.store.Sha;

/**
 * The lease's record on the guest. Each change is written here before it is made, so that anyone can undo all of them
 * from this file alone.
 */
final class Journal {
    static final int FORMAT = 1;
    private static final int FIRST_ENTRY_BYTES = 8192;

    private final GuestFiles files;
    private final GuestPath folder;

    /** How a file under a name that we use is known to be ours, and not someone's newer work. */
    enum Proof {
        /** Nobody else uses this name. */
        NAME,
        /** It has a hash that the journal gives. */
        HASH,
        /** It is one click, exactly as we write one. */
        SMALL_CLICK,
        /** Our game writes it, and it is no newer than that game's work. */
        GAME
    }

    @JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "entry")
    sealed interface Entry {}

    /** @param byHand a {@code hold}, which stays until it is released */
    record Taken(int format, String home, String holder, Instant since, boolean byHand) implements Entry {}

    record Moved(GuestPath from, GuestPath to) implements Entry {}

    record Claimed(GuestPath path, Proof proof, @Nullable Sha content) implements Entry {}

    record TaskStarted(String task) implements Entry {}

    record Launching() implements Entry {}

    record Launched(Set<Integer> pids) implements Entry {}

    /** The game is about to write the autosaves of this turn. */
    record Playing(int turn) implements Entry {}

    record GameStopped() implements Entry {}

    /** All our files are gone. What is under their names from here on is the lab's, or someone's newer work. */
    record Cleared() implements Entry {}

    Journal(GuestFiles files, GuestPath folder) {
        this.files = files;
        this.folder = folder;
    }

    GuestPath folder() {
        return folder;
    }

    GuestPath file() {
        return folder.resolve("journal.jsonl");
    }

    Entries read() {
        return new Entries(parse(files.read(file())));
    }

    /** The first entry, at a cost that does not grow with the run. */
    Optional<Taken> taken() {
        return parse(files.read(file(), 0, FIRST_ENTRY_BYTES)).stream()
                .findFirst()
                .map(Taken.class::cast);
    }

    /** When the last entry was made, by the guest's clock. */
    long lastWritten() {
        return files.modified(file()).orElse(0L);
    }

    /** A scratch file in the lease's folder. */
    GuestPath draft() {
        return folder.resolve("upload");
    }

    private List<Entry> parse(Optional<byte[]> content) {
        List<Entry> entries = Json.lines(content.orElse(new byte[0]), Entry.class);
        if (!entries.isEmpty() && !(entries.get(0) instanceof Taken taken && taken.format() == FORMAT)) {
            throw new LabFault(
                    LabFault.Kind.LASTING, file() + " has a format that this replayd does not read; upgrade it");
        }
        return entries;
    }

    void append(Entry entry) {
        files.append(file(), ("\n" + Json.line(entry)).getBytes(UTF_8));
    }
}
