package sots.replayd.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import sots.replayd.Launched;
import sots.replayd.TestLab;
import sots.replayd.waiting.Stopwatch;

/** What the benchmarks of whole commands share. */
final class Timing {
    static final List<String> REPLAYD =
            List.of(Path.of("replayd").toAbsolutePath().toString());

    private Timing() {}

    static void command(TestLab lab, String name, Object... words) {
        print("ms for " + name, median(() -> {
            Launched command = new Launched(REPLAYD, lab.home, lab.folder.resolve("command.log"), words);
            assertThat(command.process.onExit().join().exitValue()).as(name).isLessThan(2);
        }));
    }

    static double median(Runnable work) {
        return IntStream.range(0, 5).mapToDouble(i -> millis(work)).sorted().toArray()[2];
    }

    static double millis(Runnable work) {
        Stopwatch watch = new Stopwatch();
        work.run();
        return watch.elapsed().toNanos() / 1e6;
    }

    static void print(String what, double value) {
        System.out.printf(Locale.ROOT, "%-60s %8.1f%n", what, value);
    }
}
