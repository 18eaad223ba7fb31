package sots.replayd.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Comparator;
import java.util.stream.Stream;

/** Every durable write. A reader sees the old content or the new, also after a crash or on a full disk. */
public final class AtomicFiles {
    private AtomicFiles() {}

    public static void write(Path file, byte[] content) {
        replace(file, content, "rw-rw-rw-");
    }

    /** For secrets: no other user can read the file at any moment. */
    public static void writePrivate(Path file, String content) {
        replace(file, content.getBytes(UTF_8), "rw-------");
    }

    /** Adds a line to a log. The leading newline closes a line that a crash has cut, so readers skip only that. */
    public static void appendLine(Path file, String line) {
        try (FileChannel channel = FileChannel.open(
                file, StandardOpenOption.CREATE, StandardOpenOption.WRITE, StandardOpenOption.APPEND)) {
            writeAndSync(channel, ("\n" + line).getBytes(UTF_8));
        } catch (IOException e) {
            throw failed(file, e);
        }
    }

    /** Reads a file that replayd itself has written. */
    public static byte[] readStored(Path file) {
        try {
            return UserFiles.read(file, 1L << 30);
        } catch (Refusal e) {
            throw new Damaged(String.valueOf(e.getMessage()), e);
        }
    }

    public static void deleteTree(Path root) {
        if (!Files.exists(root)) {
            return;
        }
        try (Stream<Path> tree = Files.walk(root)) {
            for (Path path : tree.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        } catch (IOException e) {
            throw failed(root, e);
        }
    }

    private static void replace(Path file, byte[] content, String permissions) {
        Path folder = requireNonNull(file.toAbsolutePath().getParent());
        try {
            Files.createDirectories(folder);
            Path temporary = Files.createTempFile(
                    folder,
                    ".",
                    ".tmp",
                    PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(permissions)));
            try {
                try (FileChannel channel = FileChannel.open(temporary, StandardOpenOption.WRITE)) {
                    writeAndSync(channel, content);
                }
                Files.move(temporary, file, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(temporary);
            }
            try (FileChannel entries = FileChannel.open(folder)) {
                entries.force(true);
            }
        } catch (IOException e) {
            throw failed(file, e);
        }
    }

    private static void writeAndSync(FileChannel channel, byte[] content) throws IOException {
        ByteBuffer buffer = ByteBuffer.wrap(content);
        while (buffer.hasRemaining()) {
            channel.write(buffer);
        }
        channel.force(true);
    }

    private static UncheckedIOException failed(Path file, IOException cause) {
        return new UncheckedIOException("cannot write " + file + ": " + UserFiles.why(cause), cause);
    }
}
