package sots.replayd.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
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

    /** Writes content that is too large for memory into the file that it is given. */
    public interface Filler {
        void fill(Path temporary) throws IOException;
    }

    /** Makes a file that gets its name only once it is whole, and never takes the place of another. */
    public static void create(Path file, Filler filler) throws IOException {
        Path folder = requireNonNull(file.toAbsolutePath().getParent());
        Path temporary = temporaryIn(folder, "rw-rw-rw-");
        // For Ctrl-C, which runs no finally block.
        temporary.toFile().deleteOnExit();
        try {
            filler.fill(temporary);
            sync(temporary);
            Files.move(temporary, file);
        } catch (FileAlreadyExistsException e) {
            throw new Refusal(file + " exists; remove it first, or choose another name", e);
        } finally {
            Files.deleteIfExists(temporary);
        }
        sync(folder);
    }

    /** Fails if {@code to} is a folder with anything in it. */
    public static void renameFolder(Path from, Path to) {
        try {
            Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
            sync(requireNonNull(to.toAbsolutePath().getParent()));
        } catch (IOException e) {
            throw failed(to, e);
        }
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
            Path temporary = temporaryIn(folder, permissions);
            try {
                try (FileChannel channel = FileChannel.open(temporary, StandardOpenOption.WRITE)) {
                    writeAndSync(channel, content);
                }
                Files.move(temporary, file, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(temporary);
            }
            sync(folder);
        } catch (IOException e) {
            throw failed(file, e);
        }
    }

    private static Path temporaryIn(Path folder, String permissions) throws IOException {
        return Files.createTempFile(
                folder,
                ".",
                ".tmp",
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(permissions)));
    }

    private static void sync(Path fileOrFolder) throws IOException {
        try (FileChannel channel = FileChannel.open(fileOrFolder)) {
            channel.force(true);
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
