package sots.replayd.lab.lease;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeName;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import sots.replayd.lab.GuestPath;
import sots.replayd.lab.LabFault;
import sots.replayd.lab.ssh.SftpFiles;
import sots.replayd.store.Json;
import sots.replayd.store.Sha;
import tools.jackson.core.JacksonException;

/**
 * A log on the guest of the files that a lease wrote and the game that it launched. If it is lost, none of our files
 * can be deleted safely, but the guest's own are still put back.
 */
public final class Journal {
    static final int FORMAT = 2;
    /** The first release's format, whose journal is directly in {@code replayd-lease}. */
    static final int FIRST_FORMAT = 1;

    private static final int FIRST_ENTRY_BYTES = 8192;

    private final SftpFiles files;
    private final GuestPath open;
    private final GuestPath cleared;
    private final List<JournalEntry> entries = new ArrayList<>();
    private GuestPath file;
    private boolean damaged;

    /** How a file under a name that we use is known to be ours, and not someone's newer work. */
    public enum Proof {
        /** Nobody else uses this name. */
        NAME,
        /** It has a hash that the journal gives. */
        HASH,
        /** Its content is one click command, exactly as we write one. Only in format 1. */
        SMALL_CLICK,
        /** Our game writes this file, and its time says that it was written while our game ran. */
        GAME
    }

    @JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "entry")
    sealed interface JournalEntry {}

    /** @param byHand a {@code hold}, which stays until it is released */
    record Taken(int format, String home, String holder, Instant since, boolean byHand) implements JournalEntry {}

    /** Only in format 1. */
    record Moved(GuestPath from, GuestPath to) implements JournalEntry {}

    public record Claimed(
            GuestPath path, Proof proof, @Nullable Sha content) implements JournalEntry {}

    record TaskStarted(String task) implements JournalEntry {}

    record Launching() implements JournalEntry {}

    @JsonTypeName("Launched")
    record GameLaunched(Set<Integer> pids) implements JournalEntry {}

    /** The game is about to write the autosaves of this turn. */
    record Playing(int turn) implements JournalEntry {}

    record GameStopped() implements JournalEntry {}

    /** See {@link #markCleared}. Only format 1 has it in the file. */
    record Cleared() implements JournalEntry {}

    Journal(SftpFiles files, GuestPath folder) {
        this.files = files;
        open = fileIn(folder);
        cleared = folder.resolve("cleared.jsonl");
        file = open;
    }

    static GuestPath fileIn(GuestPath folder) {
        return folder.resolve("journal.jsonl");
    }

    GuestPath file() {
        return file;
    }

    /** What has been loaded or appended through this object. */
    JournalEntries entries() {
        return new JournalEntries(List.copyOf(entries));
    }

    /** For a journal that was written elsewhere with this one entry, and then moved here. */
    void beganWith(Taken taken) {
        entries.add(taken);
    }

    /** Reads what an earlier holder has written. */
    void load() {
        List<String> lines = lines(files.read(locate()));
        entries.clear();
        lines.forEach(line -> parse(line).ifPresent(entries::add));
        damaged = entries.size() < lines.size() || entries.isEmpty() || !(entries.getFirst() instanceof Taken);
    }

    /** Whether {@link #load} found that entries may be missing. */
    boolean damaged() {
        return damaged;
    }

    boolean exists() {
        return files.exists(locate());
    }

    /** The first entry, at a cost that does not grow with the run. */
    Optional<Taken> taken() {
        return lines(files.read(file, 0, FIRST_ENTRY_BYTES)).stream()
                .findFirst()
                .flatMap(this::parse)
                .filter(Taken.class::isInstance)
                .map(Taken.class::cast);
    }

    /** When the last entry was made, by the guest's clock. */
    long lastWritten() {
        return files.modified(file).orElse(0L);
    }

    void append(JournalEntry entry) {
        files.append(file, ("\n" + Json.line(entry)).getBytes(UTF_8));
        entries.add(entry);
    }

    /**
     * Records that all our files are gone, so any later file under their names is someone else's, even with our hash.
     * It renames the journal, since an appended entry could be lost and needs room on the disk.
     */
    void markCleared() {
        files.moveIn(open, cleared);
        file = cleared;
        entries.add(new Cleared());
    }

    boolean isCleared() {
        return locate().equals(cleared) || entries.contains(new Cleared());
    }

    void delete() {
        files.delete(open);
        files.delete(cleared);
    }

    private GuestPath locate() {
        file = files.exists(cleared) ? cleared : open;
        return file;
    }

    private static List<String> lines(Optional<byte[]> content) {
        return new String(content.orElse(new byte[0]), UTF_8)
                .lines()
                .filter(line -> !line.isBlank())
                .toList();
    }

    private Optional<JournalEntry> parse(String line) {
        try {
            if (Json.MAPPER.readTree(line).path("format").asInt(0) > FORMAT) {
                throw new LabFault(
                        LabFault.Severity.LASTING, file + " has a format that this replayd does not read; upgrade it");
            }
            return Optional.ofNullable(Json.MAPPER.readValue(line, JournalEntry.class));
        } catch (JacksonException cutOrOverwritten) {
            return Optional.empty();
        }
    }
}
