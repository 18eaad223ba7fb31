package sots.replayd.save;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import org.bouncycastle.crypto.digests.Blake2bDigest;

/** Reads saves, gzipped or already inflated. Threads may share one reader. */
public final class SaveReader {
    /** A digest of the code that decides what a save's root is. FingerprintTest fails until it is up to date. */
    static final String RULES = "480cb7f906bde9aa";

    private static final SaveReader STANDARD = new SaveReader(List.of(bundledLayout()));

    private final List<Layout> layouts;
    private final Hint top = new Hint();
    private final Hint anywhere;

    private SaveReader(List<Layout> layouts) {
        this.layouts = layouts;
        for (Layout layout : layouts) {
            top.correct(layout.hints());
        }
        this.anywhere = top.anywhere();
    }

    public static SaveReader standard() {
        return STANDARD;
    }

    /**
     * A reader whose hints give way to a lab's own. They are written like {@code layout.txt}, but name only what
     * differs: {@code save = Sim{ Player{ TRM:f32 } }}.
     */
    public SaveReader withCorrections(String fileName, String text) {
        List<Layout> all = new ArrayList<>(layouts);
        all.add(new Layout(fileName, text));
        return new SaveReader(all);
    }

    public static boolean isGzip(byte[] file) {
        return Gzip.startsLikeOne(file);
    }

    /** Reads a save and proves that its items account for every byte. */
    public Save read(String name, byte[] file) {
        byte[] stream = inflated(name, file);
        Save save = parse(name, stream);
        CoverageAudit.prove(save, stream);
        return save;
    }

    public Save readWithoutAudit(String name, byte[] file) {
        return parse(name, inflated(name, file));
    }

    /** Sixteen hex digits that change with the reading rules and with the hints. */
    public String fingerprint() {
        StringBuilder inputs = new StringBuilder(RULES);
        for (Layout layout : layouts) {
            inputs.append('\n').append(layout.essence());
        }
        return shortDigest(inputs.toString());
    }

    static String shortDigest(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        Blake2bDigest blake = new Blake2bDigest(64);
        blake.update(bytes, 0, bytes.length);
        byte[] digest = new byte[8];
        blake.doFinal(digest, 0);
        return HexFormat.of().formatHex(digest);
    }

    private Save parse(String name, byte[] stream) {
        return new Save(name, new Parser(name, stream, anywhere).parse(top));
    }

    private static byte[] inflated(String name, byte[] file) {
        byte[] stream = isGzip(file) ? new Gzip(name, file).inflate() : file;
        if (stream.length == 0) {
            throw new BadSave(name, "not a save: it is empty, and ends at offset 0x0");
        }
        if (stream.length > SaveLimits.INFLATED_BYTES) {
            throw SaveLimits.tooLarge(name);
        }
        return stream;
    }

    private static Layout bundledLayout() {
        try (InputStream text = Objects.requireNonNull(SaveReader.class.getResourceAsStream("layout.txt"))) {
            return new Layout("layout.txt", new String(text.readAllBytes(), UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
