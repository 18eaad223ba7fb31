package sots.replayd.save;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import sots.replayd.Samples;

class SampleSavesTest {
    private record ListedItem(int offset, int depth, Item item) {}

    static Stream<String> saves() {
        return Stream.of(Samples.path("").toFile().list())
                .filter(name -> name.endsWith(".sav"))
                .sorted();
    }

    @ParameterizedTest
    @MethodSource("saves")
    void aSampleIsWrittenBackByteForByteAndHasOneRawLeaf(String name) throws IOException {
        Save save = read(name);
        byte[] stream = gunzip(Samples.bytes(name));

        assertThat(SaveWriter.inflated(save)).isEqualTo(stream);
        assertThat(Coverage.of(save).inflatedBytes()).isEqualTo(stream.length);
        assertThat(Coverage.of(save).rawLeaves()).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource({"turn3, 35000", "turn3-awkward, 35000", "turn3-respelled, 3000"})
    void everyItemIsWhereItsListingSays(String name, int leastHinted) throws IOException {
        List<String> listing = new String(gunzip(Samples.bytes(name + ".items.tsv.gz")), UTF_8)
                .lines()
                .skip(1)
                .toList();
        List<ListedItem> rows = new ArrayList<>();
        list(read(name + ".sav").items(), 0, 0, rows);

        assertThat(rows).hasSameSizeAs(listing);
        int hinted = 0;
        for (int i = 0; i < rows.size(); i++) {
            ListedItem row = rows.get(i);
            String[] listed = listing.get(i).split("\t", -1);
            String kind = "frame";
            String size = "0";
            if (row.item instanceof Leaf leaf) {
                boolean text = leaf.kind() == Kind.STRING;
                hinted += leaf.guessed() ? 0 : 1;
                kind = leaf.guessed() ? listed[2] : text ? "str" : leaf.kind().name();
                size = leaf.guessed() ? listed[4] : String.valueOf(leaf.size() + (text ? 4 : 0));
            }
            assertThat(row.offset + "\t" + row.depth + "\t" + kind.toLowerCase(Locale.ROOT) + "\t" + row.item.tag()
                            + "\t" + size)
                    .isEqualTo(listing.get(i));
        }
        assertThat(hinted).isGreaterThan(leastHinted);
    }

    @Test
    void theSamplesHaveTheirKnownTurnsAndSizes() {
        assertThat(read("turn1.sav").turn()).isEqualTo(1);
        assertThat(read("late-game.sav").turn()).isEqualTo(300);
        assertThat(Coverage.of(read("late-game.sav")).leaves()).isEqualTo(277_156);
        assertThat(Coverage.of(read("turn3.sav")).leaves()).isEqualTo(35_359);
        assertThat(Coverage.of(read("turn3.sav")).inflatedBytes()).isEqualTo(583_148);
    }

    @Test
    void anInflatedSaveReadsAsItsGzip() throws IOException {
        byte[] stream = gunzip(Samples.bytes("turn3.sav"));

        assertThat(SaveReader.isGzip(stream)).isFalse();
        assertThat(SaveReader.standard().read("inflated", stream)).isEqualTo(read("turn3.sav"));
    }

    @Test
    void aWrittenGzipHoldsTheStreamAndNoTimestamp() throws IOException {
        Save save = read("turn3.sav");
        byte[] file = SaveWriter.gzip(save);

        assertThat(gunzip(file)).isEqualTo(SaveWriter.inflated(save));
        assertThat(file).startsWith(0x1f, 0x8b, 8, 0, 0, 0, 0, 0);
    }

    private static void list(List<Item> items, int start, int depth, List<ListedItem> rows) {
        int offset = start;
        for (Item item : items) {
            rows.add(new ListedItem(offset, depth, item));
            if (item instanceof Frame frame) {
                list(frame.children(), offset + Wire.aligned(4 + frame.tag().length()) + 4, depth + 1, rows);
            }
            offset += Coverage.of(new Save(List.of(item))).inflatedBytes();
        }
    }

    private static Save read(String name) {
        return SaveReader.standard().read(name, Samples.bytes(name));
    }

    private static byte[] gunzip(byte[] file) throws IOException {
        try (GZIPInputStream stream = new GZIPInputStream(new ByteArrayInputStream(file))) {
            return stream.readAllBytes();
        }
    }
}
