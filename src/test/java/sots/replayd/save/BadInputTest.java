package sots.replayd.save;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static sots.replayd.save.Trees.frame;
import static sots.replayd.save.Trees.reread;
import static sots.replayd.save.Trees.save;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import sots.replayd.Samples;

class BadInputTest {
    private static final Save SMALL = save(frame("Sim", frame("RNG", Leaf.ofText("Name", "Sol"))));

    @Test
    void anEmptyFileIsRefusedGzippedOrNot() throws IOException {
        assertRefused(new byte[0], "it is empty");
        assertRefused(gzip(new byte[0], 1), "it is empty");
    }

    @Test
    void aFileThatIsNoSaveIsRefusedGzippedOrNot() throws IOException {
        byte[] letter = "Dear lab,".getBytes(UTF_8);

        assertRefused(letter, "not a save: expected gzip or a tag at offset 0x0, found 44 65 61 72");
        assertRefused(gzip(letter, 1), "not a save");
    }

    @Test
    void aGzipCutAnywhereIsRefusedAtItsEnd() {
        byte[] file = SaveWriter.gzip(SMALL);
        for (int length = 2; length < file.length; length++) {
            assertRefused(Arrays.copyOf(file, length), "cut short at file offset 0x" + Integer.toHexString(length));
        }
        assertRefused(Arrays.copyOf(Samples.bytes("turn3.sav"), 0x8000), "cut short at file offset 0x8000");
    }

    @Test
    void bytesAfterTheGzipMemberAreRefused() {
        byte[] file = SaveWriter.gzip(SMALL);

        assertRefused(Arrays.copyOf(file, file.length + 3), Integer.toHexString(file.length) + ": 3 trailing byte(s)");
        assertRefused(joined(file, file), file.length + " trailing byte(s)");
    }

    @Test
    void aDamagedGzipIsRefused() {
        byte[] badCrc = SaveWriter.gzip(SMALL);
        badCrc[badCrc.length - 8] ^= 1;
        byte[] badBlock = SaveWriter.gzip(SMALL);
        badBlock[10] = 7;

        assertRefused(badCrc, "its CRC or length does not match");
        assertRefused(badBlock, "is damaged at file offset");
    }

    @Test
    void aGzipHeaderMayHaveEveryOptionalField() {
        byte[] file = SaveWriter.gzip(SMALL);
        byte[] header = {0x1f, (byte) 0x8b, 8, 30, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 'a', 0, 'b', 0, 0, 0};

        assertThat(SaveReader.standard().read("x", joined(header, Arrays.copyOfRange(file, 10, file.length))))
                .isEqualTo(SMALL);
    }

    @Test
    void anInflatedSaveCutAnywhereIsRefused() {
        byte[] stream = SaveWriter.inflated(SMALL);
        for (int length = 1; length < stream.length; length++) {
            // Until its first child's tag is whole, a frame's opening is just as well a leaf.
            if (length > 18 || length % 4 != 0) {
                assertRefused(Arrays.copyOf(stream, length), "offset 0x");
            }
        }
        assertRefused(Arrays.copyOf(stream, 40), "inflated offset 0x28: frame /Sim/RNG is never closed");
    }

    @Test
    void whatFollowsTheLastFrameMustBeAnItem() {
        byte[] stream = SaveWriter.inflated(SMALL);

        assertRefused(joined(stream, new byte[] {0x10, 0x41, 0x10, 0x41}), "0x30: an end marker closes no frame");
        assertRefused(joined(stream, new byte[] {1, 2}), "0x30: expected a tag or an end marker, found 01 02");
    }

    @Test
    void aSaveWithNoSummaryHasNoTurn() {
        assertThatThrownBy(reread(SMALL)::turn)
                .isInstanceOf(BadSave.class)
                .hasMessageStartingWith("test.sav: ")
                .hasMessageContaining("no /Summary/Turn");
    }

    @Test
    void twoHundredLevelsAreReadAndOneMoreIsRefused() {
        Item nest = frame("q");
        for (int depth = 1; depth < 200; depth++) {
            nest = frame("q", nest);
        }

        assertThat(Coverage.of(reread(save(nest))).inflatedBytes()).isEqualTo(200 * 16);
        assertRefused(SaveWriter.inflated(save(frame("q", nest))), "0x960: the file goes past the limit of 200 levels");
    }

    @Test
    void aGzipBombIsRefused() throws IOException {
        assertRefused(gzip(new byte[SaveLimits.MB], 257), "limit of 256 MB");
    }

    @Test
    void aGzipPastItsLimitIsRefusedBeforeItIsInflated() {
        byte[] file = SaveWriter.gzip(SMALL);

        assertRefused(Arrays.copyOf(file, SaveLimits.GZIP_BYTES), "trailing byte(s)");
        assertRefused(
                Arrays.copyOf(file, SaveLimits.GZIP_BYTES + 1), "limit of 64 MB of gzip at file offset 0x4000000");
    }

    @Test
    void tooManyItemsTagsOrBytesOfTextAreRefused() {
        Save items = new Save(Collections.nCopies(SaveLimits.ITEMS + 1, Leaf.ofBool("q", true)));
        Save tags = new Save(IntStream.rangeClosed(0, SaveLimits.DISTINCT_TAGS)
                .<Item>mapToObj(number -> Leaf.ofInt("q" + number, 7))
                .toList());
        Save text = new Save(Collections.nCopies(33, Leaf.ofText("q", "x".repeat(SaveLimits.MB))));

        assertRefused(SaveWriter.inflated(items), "limit of 2000000 items");
        assertRefused(SaveWriter.inflated(tags), "limit of 100000 different tags");
        assertRefused(SaveWriter.gzip(text), "limit of 32 MB of text");
    }

    private static void assertRefused(byte[] file, String cause) {
        assertThatThrownBy(() -> SaveReader.standard().read("bad.sav", file), "%d bytes", file.length)
                .isInstanceOf(BadSave.class)
                .hasMessageStartingWith("bad.sav: ")
                .hasMessageContaining(cause);
    }

    private static byte[] joined(byte[] first, byte[] second) {
        byte[] both = Arrays.copyOf(first, first.length + second.length);
        System.arraycopy(second, 0, both, first.length, second.length);
        return both;
    }

    private static byte[] gzip(byte[] bytes, int times) throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try (GZIPOutputStream gzip = new GZIPOutputStream(file)) {
            for (int i = 0; i < times; i++) {
                gzip.write(bytes);
            }
        }
        return file.toByteArray();
    }
}
