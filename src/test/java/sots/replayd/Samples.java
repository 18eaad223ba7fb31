package sots.replayd;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The synthetic saves that the tests share. None was written by the game. */
public final class Samples {
    private Samples() {}

    public static Path path(String name) {
        return Path.of("src/test/resources/saves", name).toAbsolutePath();
    }

    public static byte[] bytes(String name) {
        try {
            return Files.readAllBytes(path(name));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
