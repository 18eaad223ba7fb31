package sots.replayd.store;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/**
 * A zip from a user, within the {@link ZipLimits}. Its files are only ever read into memory: no name in it becomes a
 * path, and a link in it is a small file like any other.
 */
public final class UserZip implements AutoCloseable {
    private final ZipFile zip;
    private final Map<String, ZipEntry> files = new TreeMap<>();

    private UserZip(ZipFile zip) {
        this.zip = zip;
    }

    public static UserZip open(Path file) throws IOException {
        ZipIndex.check(file);
        UserZip opened;
        try {
            // Windows writes names in its own code page, and every byte is valid in this one.
            opened = new UserZip(new ZipFile(file.toFile(), ISO_8859_1));
        } catch (ZipException e) {
            throw new Refusal(
                    "the zip cannot be read: " + e.getMessage()
                            + ". It must be whole, have no password, and be compressed by Deflate or not at all",
                    e);
        }
        try {
            opened.list();
            return opened;
        } catch (RuntimeException e) {
            opened.close();
            throw e;
        }
    }

    /** The files' names, with forward slashes, and without those that macOS adds. */
    public Set<String> names() {
        return Collections.unmodifiableSet(files.keySet());
    }

    public byte[] read(String name) {
        ZipEntry entry = files.get(name);
        if (entry == null) {
            throw new Refusal(name + " is missing from the zip");
        }
        if (entry.getSize() > ZipLimits.FILE_BYTES) {
            throw new Refusal(name + " is larger than the limit of " + (ZipLimits.FILE_BYTES >> 20) + " MB");
        }
        try (InputStream in = zip.getInputStream(entry)) {
            // The size is only the zip's claim, so nothing past it is unpacked.
            byte[] content = in.readNBytes((int) entry.getSize());
            CRC32 crc = new CRC32();
            crc.update(content);
            if (in.read() >= 0 || crc.getValue() != entry.getCrc()) {
                throw new ZipException("its size or its CRC is not what the zip's index says");
            }
            return content;
        } catch (IOException e) {
            throw new Refusal(name + " is damaged in the zip: " + e.getMessage(), e);
        }
    }

    private void list() {
        long unpacked = 0;
        for (ZipEntry entry : Collections.list(zip.entries())) {
            String name = entry.getName().replace('\\', '/');
            List<String> parts = Stream.of(name.split("/"))
                    .filter(part -> !part.isEmpty() && !part.equals("."))
                    .toList();
            if (name.startsWith("/") || name.matches("(?s)[A-Za-z]:/.*") || parts.contains("..")) {
                throw new Refusal("the zip has a name that leads out of its folder: " + entry.getName());
            }
            if (name.endsWith("/") || parts.contains("__MACOSX")) {
                continue;
            }
            if (files.put(String.join("/", parts), entry) != null) {
                throw new Refusal("the zip has " + name + " twice");
            }
            unpacked += Math.min(entry.getSize(), ZipLimits.TOTAL_BYTES + 1);
            ZipLimits.checkTotal("what the zip holds", unpacked);
        }
    }

    @Override
    public void close() throws IOException {
        zip.close();
    }
}
