package sots.replayd;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import sots.replayd.lab.CommandOutput;
import sots.replayd.lab.LocalCommand;
import sots.replayd.waiting.Waiter;

/** Real programs that some tests need. Without one such a test is skipped by name, unless CI forbids skipping. */
public final class Tools {
    private Tools() {}

    public static Path require(String name) {
        Optional<Path> found = Stream.of((System.getenv("PATH") + ":/usr/sbin").split(":", -1))
                .map(folder -> Path.of(folder, name))
                .filter(Files::isExecutable)
                .findFirst();
        skipUnless(found.isPresent(), name + " is not on PATH");
        return found.orElseThrow();
    }

    public static void skipUnless(boolean present, String missing) {
        if (!present) {
            assertThat(System.getenv("REPLAYD_NO_SKIP"))
                    .as("%s, and REPLAYD_NO_SKIP forbids skipping", missing)
                    .isNull();
            System.err.println("SKIPPED: " + missing);
            Assumptions.abort(missing);
        }
    }

    /** Runs a program to its end, asserts that it succeeded, and returns what it printed. */
    public static String run(Object... words) {
        CommandOutput output = LocalCommand.run(
                Stream.of(words).map(Object::toString).toList(), Duration.ofMinutes(5), new Waiter(Duration.ZERO));
        assertThat(output.exit())
                .as("%s: %s%s", List.of(words), output.out(), output.err())
                .isZero();
        return output.out();
    }
}
