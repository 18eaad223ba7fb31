package sots.replayd.chain;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.time.LocalDateTime;
import java.util.Map;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import sots.replayd.save.SaveReader;
import sots.replayd.store.Blobs;
import sots.replayd.store.Json;
import sots.replayd.store.Sha;

/** A chain as it was at one moment, to be written as a zip. A recording may go on, since it only ever adds files. */
public final class ChainExport {
    /** With one date for all files, the same chain always gives the same zip. */
    private static final LocalDateTime DATE = LocalDateTime.of(2000, 1, 1, 0, 0);

    private final Chain chain;
    private final Blobs files;

    /** Refuses a damaged chain, before anything has been written. */
    public ChainExport(ChainFile file) {
        chain = file.readChecked();
        files = file.files();
    }

    /** Holds one file in memory at a time, and leaves {@code out} open. */
    public void writeTo(OutputStream out) throws IOException {
        // Not closed on a failure: that would write the zip's index, and make a part look whole.
        ZipOutputStream zip = new ZipOutputStream(out);
        add(zip, ZipLayout.CHAIN, (Json.pretty(chain) + "\n").getBytes(UTF_8));
        if (chain.origin() != null) {
            add(zip, ZipLayout.CFG, chain.origin().cfg().text());
        }
        for (Map.Entry<String, Sha> file : ZipLayout.files(chain).entrySet()) {
            add(zip, file.getKey(), files.get(file.getValue()));
        }
        zip.finish();
        zip.flush();
    }

    private static void add(ZipOutputStream zip, String name, byte[] content) throws IOException {
        ZipEntry entry = new ZipEntry(name);
        entry.setTimeLocal(DATE);
        if (SaveReader.isGzip(content)) {
            CRC32 crc = new CRC32();
            crc.update(content);
            entry.setMethod(ZipEntry.STORED);
            entry.setSize(content.length);
            entry.setCrc(crc.getValue());
        }
        zip.putNextEntry(entry);
        zip.write(content);
        zip.closeEntry();
    }
}
