package sots.replayd.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import sots.replayd.Samples;
import sots.replayd.checksum.Census;
import sots.replayd.checksum.Diff;
import sots.replayd.checksum.Dump;
import sots.replayd.checksum.Policy;
import sots.replayd.checksum.Relabelling;
import sots.replayd.checksum.StateTree;
import sots.replayd.save.BadSave;
import sots.replayd.save.Coverage;
import sots.replayd.save.Frame;
import sots.replayd.save.Item;
import sots.replayd.save.Save;
import sots.replayd.save.SaveReader;
import sots.replayd.save.SaveWriter;
import sots.replayd.save.SmallSaves;

/**
 * A Jazzer target: any bytes are either refused with an offset, or give a tree that keeps every promise.
 *
 * <p>{@code mvn -q -Dquick -Dmain=sots.replayd.bench.ReaderFuzzer} runs it for ten minutes, with libFuzzer's options in
 * {@code -Dargs}. The corpus and any findings go to {@code target/fuzz}.
 */
public final class ReaderFuzzer {
    private static final Path FOLDER = Path.of("target/fuzz");
    private static final int LONGEST_INPUT = 4096;
    private static final Policy LENIENT = new Policy(Policy.Floats.CANONICAL, Policy.Mask.RESAVE);
    private static final Save PRE_TURN = SmallSaves.withFleets();
    private static final Save KNOWN = SmallSaves.withFleets(
            SmallSaves.fleet(18, 48, 160), SmallSaves.fleet(34, 0, 176, 64, 80), SmallSaves.fleet(50, 64, 192));

    private ReaderFuzzer() {}

    /** Jazzer must instrument the reader before it is loaded, so it gets a JVM of its own. */
    public static void main(String[] options) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx512m",
                "-XX:+UseSerialGC",
                "-classpath",
                System.getProperty("java.class.path"),
                "com.code_intelligence.jazzer.Jazzer",
                "--target_class=" + ReaderFuzzer.class.getName(),
                "--instrumentation_includes=sots.replayd.**",
                "--reproducer_path=" + FOLDER,
                "-artifact_prefix=" + FOLDER + "/",
                "-max_len=" + LONGEST_INPUT,
                "-max_total_time=600",
                "-timeout=10",
                seededCorpus().toString()));
        command.addAll(List.of(options));
        System.exit(new ProcessBuilder(command).inheritIO().start().waitFor());
    }

    public static void fuzzerTestOneInput(byte[] file) {
        Save save;
        try {
            save = SaveReader.standard().read("fuzz", file);
        } catch (BadSave refusal) {
            String message = refusal.getMessage();
            check(message.contains("offset 0x") && !message.contains("rebuild"), message);
            return;
        }
        byte[] stream = SaveWriter.inflated(save);
        check(SaveReader.isGzip(file) || Arrays.equals(stream, file), "the save is not written back as it was");
        check(Coverage.of(save).inflatedBytes() == stream.length, "the coverage line has the wrong size");
        check(Census.of(save).floats() <= Coverage.of(save).leaves(), "there are more floats than leaves");
        compare(StateTree.of(KNOWN, Policy.STRICT), StateTree.of(save, Policy.STRICT));
        compare(StateTree.of(save, LENIENT), StateTree.of(KNOWN, LENIENT));
        if (Relabelling.of(PRE_TURN, KNOWN, save, Policy.STRICT) instanceof Relabelling.Applied applied) {
            compare(applied.a(), applied.b());
        }
        List<Dump.Line> lines = Dump.of(save, "/");
        String path = lines.get(lines.size() / 2).path();
        check(!Dump.of(save, path).isEmpty(), "nothing is found at " + path);
    }

    private static void compare(StateTree a, StateTree b) {
        boolean same = a.root().equals(b.root());
        check(same == Diff.between(a, b).isEmpty(), "the roots and the diff disagree");
        check(same == a.subsystems().equals(b.subsystems()), "the roots and the subsystems disagree");
    }

    private static void check(boolean holds, String otherwise) {
        if (!holds) {
            throw new AssertionError(otherwise);
        }
    }

    /** Small saves, and one frame of each tag from a sample. */
    private static Path seededCorpus() throws IOException {
        Map<String, byte[]> seeds = new TreeMap<>();
        seeds.put("known", SaveWriter.inflated(KNOWN));
        seeds.put("known.gz", SaveWriter.gzip(KNOWN));
        seeds.put(
                "cycle",
                SaveWriter.inflated(SmallSaves.withFleets(
                        SmallSaves.fleet(34, 48, 160),
                        SmallSaves.fleet(50, 0, 176, 64, 80),
                        SmallSaves.fleet(18, 64, 192))));
        collect(
                SaveReader.standard()
                        .read("turn3.sav", Samples.bytes("turn3.sav"))
                        .items(),
                seeds);
        Path corpus = Files.createDirectories(FOLDER.resolve("corpus"));
        for (Map.Entry<String, byte[]> seed : seeds.entrySet()) {
            if (seed.getValue().length <= LONGEST_INPUT) {
                Files.write(corpus.resolve("seed-" + seed.getKey()), seed.getValue());
            }
        }
        return corpus;
    }

    private static void collect(List<Item> items, Map<String, byte[]> seeds) {
        for (Item item : items) {
            if (item instanceof Frame frame) {
                seeds.computeIfAbsent(frame.tag(), tag -> SaveWriter.inflated(new Save(List.of(frame))));
                collect(frame.children(), seeds);
            }
        }
    }
}
