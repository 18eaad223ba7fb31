package sots.replayd.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.Writer;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import sots.replayd.shim.Suspect;
import sots.replayd.shim.SuspectFinder;
import sots.replayd.shim.TracePart;

/**
 * The search for a suspect whose call is the last of the trace, in a cold JVM with the daemon's options and a 128 MB
 * heap. The times are those of the whole process, and each is the median of five.
 *
 * <p>{@code mvn -q -Dquick -Dmain=sots.replayd.bench.SuspectBenchmark}, with each trace's MB in {@code -Dargs}.
 */
public final class SuspectBenchmark {
    private static final int HOOKS = 64;

    private SuspectBenchmark() {}

    public static void main(String[] options) throws IOException, InterruptedException {
        long bytes = (options.length == 0 ? 100 : Long.parseLong(options[0])) * 1_000_000;
        Path folder = Files.createTempDirectory("suspects");
        List<Path> traces = List.of(folder.resolve("build"), folder.resolve("control"), folder.resolve("again"));
        try {
            for (int fields : new int[] {0, 350}) {
                int calls = 0;
                for (long written = 0; written < bytes; calls++) {
                    written += record(calls, fields, 0, 0).length();
                }
                for (int process = 0; process < traces.size(); process++) {
                    write(traces.get(process), process, calls, fields);
                }
                long size = Files.size(traces.getFirst());
                String what = " traces of " + size / 1_000_000 + " MB, " + size / calls + " B a record";
                measure(2 + what, traces.subList(0, 2));
                measure(3 + what, traces);
            }
        } finally {
            for (Path trace : traces) {
                Files.deleteIfExists(trace);
            }
            Files.delete(folder);
        }
    }

    private static void write(Path file, int process, int calls, int fields) throws IOException {
        try (Writer out = Files.newBufferedWriter(file)) {
            out.write("{\"build\":\"b\",\"hooks\":{}}\n");
            for (int call = 0; call < calls; call++) {
                out.write(record(call, fields, process, call == calls - 1 && process != 1 ? 1 : 0));
            }
        }
    }

    /** Process 1 is the control. Pointers differ in each process. */
    private static String record(int call, int fields, int process, int result) {
        String struct = IntStream.range(0, fields)
                .mapToObj(field -> "\"f" + field + "\":{\"t\":\"i32\",\"v\":" + (call + field) + "}")
                .collect(Collectors.joining(",", "{\"t\":\"struct\",\"v\":{", "}}"));
        return "{\"call_id\":" + call + ",\"hook\":\"H" + call % HOOKS + "\",\"mode\":\""
                + (process == 1 ? "trace" : "replace") + "\",\"depth\":0,\"args\":[{\"t\":\"ptr\",\"v\":\"0x"
                + Integer.toHexString(0x1000000 * (process + 1) + call) + "\"},{\"t\":\"i32\",\"v\":" + call
                + "}],\"side\":{"
                + (fields == 0 ? "" : "\"fleet\":{\"before\":" + struct + ",\"after\":" + struct + "},")
                + "\"Maint\":{\"before\":{\"t\":\"i32\",\"v\":0},\"after\":{\"t\":\"i32\",\"v\":" + result + "}}}}\n";
    }

    private static void measure(String what, List<Path> traces) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx128m",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                ColdSearch.class.getName()));
        traces.forEach(trace -> command.add(trace.toString()));
        List<Long> wall = new ArrayList<>();
        List<Long> cpu = new ArrayList<>();
        for (int run = 0; run < 5; run++) {
            long start = System.nanoTime();
            Process search =
                    new ProcessBuilder(command).redirectErrorStream(true).start();
            List<String> said = search.inputReader().lines().toList();
            search.waitFor();
            wall.add((System.nanoTime() - start) / 1_000_000);
            assertThat(said).hasSize(2).startsWith("side.Maint: 0 -> 1");
            cpu.add(Long.parseLong(said.get(1)));
        }
        wall.sort(null);
        cpu.sort(null);
        System.out.printf(
                Locale.ROOT,
                "%-45s %6d ms wall %6d ms CPU, at load %.1f%n",
                what,
                wall.get(2),
                cpu.get(2),
                ManagementFactory.getOperatingSystemMXBean().getSystemLoadAverage());
    }

    /** Prints the fields that differ, and then its CPU time in milliseconds. */
    public static final class ColdSearch {
        private ColdSearch() {}

        public static void main(String[] files) {
            TracePart again = files.length > 2 ? part(files[2]) : null;
            for (Suspect suspect : SuspectFinder.find(part(files[0]), part(files[1]), again, hook -> true)) {
                suspect.fields().forEach(field -> System.out.println(field.line()));
            }
            System.out.println(ProcessHandle.current()
                    .info()
                    .totalCpuDuration()
                    .orElseThrow()
                    .toMillis());
        }

        private static TracePart part(String file) {
            return new TracePart(Path.of(file), 0);
        }
    }
}
