package sots.replayd.sim.disk;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.CopyOption;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Drive C: in a folder of this machine. It knows who has each file open, and refuses what Windows refuses. */
public final class Disk {
    private static final Pattern DRIVE = Pattern.compile("(?i)^/?c:");
    private static final Pattern ILLEGAL = Pattern.compile("[<>:\"|?*\\x00-\\x1f]");
    /** Somebody may edit the folder by hand, of which no change is told. */
    private static final long LOOK_AGAIN_MILLIS = 250;

    private final Path root;
    private final List<Handle> handles = new ArrayList<>();
    private long changes;
    private int refusals;
    private long capacity = Long.MAX_VALUE;

    public Disk(Path root) {
        this.root = root;
    }

    public Path root() {
        return root;
    }

    /** Makes the disk so small that it has this many bytes free. */
    public synchronized void leaveFree(long bytes) throws IOException {
        capacity = used() + bytes;
    }

    synchronized long free() throws IOException {
        return capacity == Long.MAX_VALUE ? capacity : Math.max(0, capacity - used());
    }

    private long used() throws IOException {
        try (Stream<Path> tree = Files.walk(root)) {
            return tree.filter(Files::isRegularFile)
                    .mapToLong(file -> file.toFile().length())
                    .sum();
        }
    }

    /** The place of a Windows path, with either slash and in any letter case. It need not exist. */
    public Path find(String name) throws IOException {
        Path path = root;
        for (String part :
                DRIVE.matcher(name.replace('\\', '/')).replaceFirst("").split("/", -1)) {
            if (ILLEGAL.matcher(part).find()) {
                throw new NoSuchFileException(name);
            } else if (part.equals("..")) {
                path = path.equals(root) ? root : path.resolve("..").normalize();
            } else if (!part.isEmpty() && !part.equals(".")) {
                path = child(path, part);
            }
        }
        return path;
    }

    /** The entries of a folder, by name. A missing folder has none. */
    public static List<Path> list(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.sorted(Comparator.comparing(Path::toString, String.CASE_INSENSITIVE_ORDER))
                    .toList();
        }
    }

    public synchronized Handle open(Path file, Sharing sharing) throws IOException {
        if (handles.stream().anyMatch(open -> open.file.equals(file) && !open.sharing.admits(sharing))) {
            throw sharingViolation(file);
        }
        var handle = new Handle(file, sharing);
        handles.add(handle);
        return handle;
    }

    /** Opens a file for writing, and empties it in place. */
    public synchronized Handle create(String name, Sharing sharing) throws IOException {
        Handle handle = open(find(name), sharing);
        try {
            Files.write(handle.file, new byte[0]);
            return handle;
        } catch (IOException e) {
            handle.close();
            throw e;
        }
    }

    public synchronized byte[] read(String name) throws IOException {
        try (Handle handle = open(find(name), Sharing.DOWNLOAD)) {
            return Files.readAllBytes(handle.file);
        }
    }

    public synchronized void write(String name, byte[] bytes) throws IOException {
        try (Handle handle = create(name, Sharing.SHARED_WRITE)) {
            handle.append(bytes);
        }
    }

    public synchronized void rename(Path from, Path to, CopyOption... options) throws IOException {
        for (Handle open : handles) {
            boolean moves = open.sharing == Sharing.IMAGE && open.file.equals(from);
            if (open.file.equals(to) || (open.file.startsWith(from) && !moves)) {
                throw sharingViolation(open.file);
            }
        }
        Files.move(from, to, options);
        handles.stream().filter(open -> open.file.equals(from)).forEach(open -> open.file = to);
        changed();
    }

    public synchronized void delete(Path file) throws IOException {
        if (handles.stream().anyMatch(open -> open.file.equals(file))) {
            throw new AccessDeniedException(file.toString());
        }
        Files.delete(file);
    }

    /** Waits a little while for a file to be uploaded or renamed. Takes what the last call gave, or -1. */
    public synchronized long awaitChange(long seen) throws InterruptedException {
        long giveUp = System.nanoTime() + LOOK_AGAIN_MILLIS * 1_000_000;
        while (changes == seen && System.nanoTime() - giveUp < 0) {
            wait(LOOK_AGAIN_MILLIS);
        }
        return changes;
    }

    synchronized boolean isBeingWritten(Path file) {
        return handles.stream()
                .filter(open -> open.file.equals(file))
                .anyMatch(open -> open.sharing == Sharing.SHARED_WRITE || open.sharing == Sharing.EXCLUSIVE);
    }

    private synchronized void changed() {
        changes++;
        notifyAll();
    }

    private static Path child(Path folder, String name) throws IOException {
        Path exact = folder.resolve(name);
        if (Files.exists(exact)) {
            return exact;
        }
        return list(folder).stream()
                .filter(entry -> entry.toString().equalsIgnoreCase(exact.toString()))
                .findFirst()
                .orElse(exact);
    }

    /** How often a file could not be opened or renamed because it was open. */
    public synchronized int refusals() {
        return refusals;
    }

    private synchronized IOException sharingViolation(Path file) {
        refusals++;
        return new FileSystemException(file.toString(), null, "in use by another process");
    }

    /** An open file. Closing it twice does no harm. */
    public final class Handle implements AutoCloseable {
        private final Sharing sharing;
        private volatile Path file;

        private Handle(Path file, Sharing sharing) {
            this.file = file;
            this.sharing = sharing;
        }

        /** What does not fit on the disk is lost, as it is for a program that never checks. */
        public void append(byte[] bytes) throws IOException {
            byte[] fitting = Arrays.copyOf(bytes, (int) Math.min(bytes.length, free()));
            Files.write(file, fitting, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        }

        @Override
        public void close() {
            synchronized (Disk.this) {
                if (handles.remove(this) && sharing == Sharing.UPLOAD) {
                    changed();
                }
            }
        }
    }
}
