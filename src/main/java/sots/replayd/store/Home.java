package sots.replayd.store;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Map;

/** Where everything lives under {@code $REPLAYD_HOME}. */
public record Home(Path root) {
    public static Home from(Map<String, String> environment) {
        String named = environment.getOrDefault("REPLAYD_HOME", "");
        String user = environment.getOrDefault("HOME", System.getProperty("user.home"));
        return new Home((named.isEmpty() ? Path.of(user, ".local/share/replayd") : Path.of(named)).toAbsolutePath());
    }

    /** Checks a name that a user chose and that becomes a file's name. */
    public static String checkedName(String what, String name) {
        if (!name.matches("[A-Za-z0-9][A-Za-z0-9._-]{0,63}")) {
            throw new Refusal("a " + what + " name has up to 64 letters, digits, dots, dashes and underscores,"
                    + " and starts with a letter or digit; found \"" + name + "\"");
        }
        return name;
    }

    public Path chains() {
        return root.resolve("chains");
    }

    public Path runs() {
        return root.resolve("runs");
    }

    public Path screens() {
        return root.resolve("screens");
    }

    public Path url() {
        return root.resolve("url");
    }

    public Path token() {
        return root.resolve("token");
    }

    /** Names this home in the leases that it takes. */
    public String id() {
        return madeOnce(root.resolve("id"));
    }

    /** The folder's inode number, which tells this home from a copy with the same {@link #id}. A rename keeps it. */
    public String copy() {
        try {
            return String.valueOf(Files.getAttribute(root, "unix:ino"));
        } catch (IOException e) {
            throw new Refusal("cannot use " + root + " as the home: " + UserFiles.why(e), e);
        }
    }

    /** The token outlasts a restart, so that a CI job can keep it. Deleting the file makes a new one. */
    public String secret() {
        return madeOnce(token());
    }

    /** Keeps a second daemon out until the returned channel is closed or this process ends. */
    public FileChannel lock() {
        try {
            Files.createDirectories(root);
            FileChannel channel =
                    FileChannel.open(root.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (channel.tryLock() == null) {
                channel.close();
                throw new OverlappingFileLockException();
            }
            return channel;
        } catch (OverlappingFileLockException e) {
            throw new Refusal(
                    "another daemon is using " + root + "; stop it, or set REPLAYD_HOME to another folder", e);
        } catch (IOException e) {
            throw new Refusal("cannot use " + root + " as the home: " + UserFiles.why(e), e);
        }
    }

    private static String madeOnce(Path file) {
        String value = Files.exists(file) ? UserFiles.text(file).strip() : "";
        if (value.isEmpty()) {
            byte[] random = new byte[24];
            new SecureRandom().nextBytes(random);
            value = HexFormat.of().formatHex(random);
            AtomicFiles.writePrivate(file, value + "\n");
        }
        return value;
    }
}
