package sots.replayd.sim;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Locale;
import java.util.zip.GZIPInputStream;
import sots.replayd.sim.disk.Disk;

/** The game's folder of saves. */
record SavedGames(Disk disk) {
    static final String FOLDER = "C:/SOTS/SavedGames/";
    static final String PRE_TURN = FOLDER + "(Autosave EndTurn).sav";
    static final String POST_TURN = FOLDER + "(Autosave).sav";
    static final String BACKUP = FOLDER + "(Autosave Backup).sav";

    private static final String TURN_TAG = "\4\0\0\0Turn";

    /** A row of the Load dialog. The turn of a file that is no save is 0. */
    record ListedSave(String name, int turn) {}

    List<ListedSave> list() throws IOException {
        return Disk.list(disk.find(FOLDER)).stream()
                .filter(file -> file.toString().toLowerCase(Locale.ROOT).endsWith(".sav"))
                .map(file -> new ListedSave(String.valueOf(file.getFileName()), turnOf(file)))
                .toList();
    }

    /** The turn that would come of the save that somebody has put here, or else of the oldest autosave. */
    int comingTurn() throws IOException {
        List<ListedSave> all = list();
        List<ListedSave> own = all.stream()
                .filter(entry -> !entry.name().startsWith("(Autosave"))
                .toList();
        return 1
                + (own.isEmpty() ? all : own)
                        .stream().mapToInt(ListedSave::turn).min().orElse(0);
    }

    void rotate() throws IOException {
        if (Files.exists(disk.find(POST_TURN))) {
            disk.rename(disk.find(POST_TURN), disk.find(BACKUP), StandardCopyOption.REPLACE_EXISTING);
        }
    }

    /** Reads no further than the summary, as a list of many saves must. */
    private static int turnOf(Path file) {
        try (InputStream raw = Files.newInputStream(file);
                InputStream in = new GZIPInputStream(raw)) {
            byte[] head = in.readNBytes(4096);
            int tag = new String(head, StandardCharsets.ISO_8859_1).indexOf(TURN_TAG);
            int value = tag + TURN_TAG.length();
            return tag < 0 || value + Integer.BYTES > head.length
                    ? 0
                    : ByteBuffer.wrap(head).order(ByteOrder.LITTLE_ENDIAN).getInt(value);
        } catch (IOException notASave) {
            return 0;
        }
    }
}
