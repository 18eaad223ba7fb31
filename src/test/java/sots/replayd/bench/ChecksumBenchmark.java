package sots.replayd.bench;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.bouncycastle.crypto.digests.Blake2bDigest;
import org.openjdk.jmh.Main;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import sots.replayd.Samples;
import sots.replayd.checksum.Diff;
import sots.replayd.checksum.Difference;
import sots.replayd.checksum.Digest;
import sots.replayd.checksum.Policy;
import sots.replayd.checksum.StateTree;
import sots.replayd.save.Save;
import sots.replayd.save.SaveReader;
import sots.replayd.save.SaveWriter;
import sots.replayd.sim.rules.Rules;

/**
 * The warm checksum and diff, beside the least that any checksum of a save must cost.
 *
 * <p>{@code mvn -q -Dquick -Dmain=sots.replayd.bench.ChecksumBenchmark}, with JMH's options in {@code -Dargs}.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 5, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(value = 1, jvmArgsAppend = "-XX:+UseSerialGC")
public class ChecksumBenchmark {
    @Param({"turn3.sav", "late-game.sav"})
    public String sample;

    private byte[] file;
    private StateTree tree;
    private StateTree neighbour;

    public static void main(String[] options) throws IOException {
        Main.main(Stream.concat(Stream.of("ChecksumBenchmark", "-foe", "true"), Stream.of(options))
                .toArray(String[]::new));
    }

    @Setup
    public void readSaves() {
        file = Samples.bytes(sample);
        Save save = read(file);
        // The late game has no neighbour among the samples, so the simulated game plays a turn of it.
        byte[] other = sample.equals("turn3.sav")
                ? Samples.bytes("turn2.sav")
                : SaveWriter.inflated(Rules.play(save, Rules.STOCK_CONTROL_WORD, 0));
        tree = StateTree.of(save, Policy.STRICT);
        neighbour = StateTree.of(read(other), Policy.STRICT);
    }

    /** One inflation into an array of the right size, and one BLAKE2b pass. */
    @Benchmark
    public byte[] floor() throws IOException {
        byte[] stream =
                new byte[ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN).getInt(file.length - 4)];
        Blake2bDigest blake = new Blake2bDigest(128);
        try (InputStream gzip = new GZIPInputStream(new ByteArrayInputStream(file), 1 << 16)) {
            blake.update(stream, 0, gzip.readNBytes(stream, 0, stream.length));
        }
        byte[] digest = new byte[16];
        blake.doFinal(digest, 0);
        return digest;
    }

    /** From the file's bytes to the root, with the audit. */
    @Benchmark
    public Digest checksum() {
        return StateTree.of(read(file), Policy.STRICT).root();
    }

    @Benchmark
    public List<Difference> diff() {
        return Diff.between(tree, neighbour);
    }

    private Save read(byte[] bytes) {
        return SaveReader.standard().read(sample, bytes);
    }
}
