package sots.replayd.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Reads the files that users name, and refuses with the file's name and the cause. */
public final class UserFiles {
    private UserFiles() {}

    public static byte[] read(Path file, long limit) {
        try {
            if (Files.size(file) > limit) {
                throw new Refusal(file + ": larger than the limit of " + (limit >> 20) + " MB");
            }
            return Files.readAllBytes(file);
        } catch (IOException e) {
            throw new Refusal(file + ": " + why(e), e);
        }
    }

    /** Decodes UTF-8. It drops the byte order mark that Notepad writes, and turns no-break spaces into spaces. */
    public static String text(String name, byte[] content) {
        String text = new String(content, UTF_8).replace('\u00a0', ' ');
        if (text.indexOf('\0') >= 0) {
            throw new Refusal(name + ": this is UTF-16 or binary, not text; save it as UTF-8");
        }
        return text.startsWith("\uFEFF") ? text.substring(1) : text;
    }

    public static String text(Path file) {
        return text(file.toString(), read(file, 1 << 20));
    }

    /** The cause in words. For the two commonest failures, the JDK's own message is only the path. */
    public static String why(IOException e) {
        if (e instanceof NoSuchFileException) {
            return "no such file";
        }
        return e instanceof AccessDeniedException ? "permission denied" : String.valueOf(e.getMessage());
    }
}
