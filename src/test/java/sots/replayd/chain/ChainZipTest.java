package sots.replayd.chain;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import sots.replayd.Samples;
import sots.replayd.checksum.Policy;
import sots.replayd.save.SaveReader;
import sots.replayd.shim.ShimConfig;
import sots.replayd.store.Blobs;
import sots.replayd.store.Damaged;
import sots.replayd.store.Json;
import sots.replayd.store.Refusal;
import sots.replayd.store.Sha;
import tools.jackson.databind.node.ObjectNode;

/** Export and import, with no daemon. The chain "main" has the turns 1 to 3. */
class ChainZipTest {
    private static final SaveReader READER = SaveReader.standard();
    private static final String TURN_2 = "saves/turn-0002.sav";

    @TempDir
    Path folder;

    private Path home;
    private Chains chains;
    private ChainImports imports;
    private ChainFile main;
    private Chain.Origin origin;
    private Blobs source;
    private Map<String, byte[]> files;

    @BeforeEach
    void recordAndExport() throws IOException {
        home = folder.resolve("chains");
        chains = new Chains(home, READER);
        imports = new ChainImports(home, READER, (_, step) -> step.run());
        main = chains.named("main");
        source = new Blobs(folder.resolve("source"));
        Sha dll = source.put("a DLL".getBytes(UTF_8));
        origin =
                new Chain.Origin(dll, "b17", ShimConfig.EMPTY.with("hooks", "trace"), dll, List.of("click 1,2 on map"));
        append("turn1.sav", "turn1.sav", "turn2.sav");
        append("turn2.sav", "turn2-resaved.sav", "turn3.sav");
        files = Zips.unpack(bytes(new ChainExport(main)));
    }

    private void append(String input, String preTurn, String save) {
        main.append(origin, source, stored(input), stored(preTurn), stored(save));
    }

    private Sha stored(String sample) {
        return source.put(Samples.bytes(sample));
    }

    private static byte[] bytes(ChainExport export) throws IOException {
        ByteArrayOutputStream zip = new ByteArrayOutputStream();
        export.writeTo(zip);
        return zip.toByteArray();
    }

    private Chain imported(byte[] zip) {
        imports.add("copy", new ByteArrayInputStream(zip));
        assertThat(home.toFile().list()).containsOnly("main", "copy");
        return chains.existing("copy").readChecked();
    }

    private void assertRefused(byte[] zip, String... words) {
        assertThatThrownBy(() -> imports.add("copy", new ByteArrayInputStream(zip)))
                .isInstanceOf(Refusal.class)
                .isNotInstanceOf(Damaged.class)
                .hasMessageContainingAll(words);
        assertThat(home.toFile().list()).containsOnly("main");
        assertThat(folder.toFile().list()).containsOnly("chains", "source");
    }

    private void assertRefused(String... words) {
        assertRefused(Zips.pack(files), words);
    }

    private void edit(Consumer<ObjectNode> change) {
        ObjectNode json = (ObjectNode) Json.MAPPER.readTree(files.get("chain.json"));
        change.accept(json);
        files.put("chain.json", Json.line(json).getBytes(UTF_8));
    }

    private void editTurn(int turn, Consumer<ObjectNode> change) {
        edit(json -> change.accept((ObjectNode) json.path("turns").get(turn - 1)));
    }

    private Map<String, byte[]> renamed(UnaryOperator<String> change) {
        Map<String, byte[]> renamed = new LinkedHashMap<>();
        files.forEach((name, content) -> renamed.put(change.apply(name), content));
        return renamed;
    }

    @Test
    void anExportNamesItsSavesByTurnAndComesBackTheSame() throws IOException {
        assertThat(files)
                .containsOnlyKeys(
                        "chain.json",
                        "shim.cfg",
                        "binkw32.dll",
                        "saves/turn-0001.sav",
                        TURN_2,
                        "saves/turn-0003.sav",
                        "pre-turn/before-turn-0002.sav",
                        "pre-turn/before-turn-0003.sav")
                .containsEntry(TURN_2, Samples.bytes("turn2.sav"))
                .containsEntry("pre-turn/before-turn-0003.sav", Samples.bytes("turn2-resaved.sav"))
                .containsEntry("shim.cfg", "hooks=trace\r\n".getBytes(UTF_8));
        byte[] zip = bytes(new ChainExport(main));
        assertThat(imported(zip)).isEqualTo(main.read());
        assertThat(bytes(new ChainExport(chains.existing("copy")))).isEqualTo(zip);
    }

    @Test
    void aChainOfLooseSavesComesBackWithItsPolicy() throws IOException {
        Chain strict = main.read();
        main.write(Chain.of(Policy.RESAVE, "another reader", null, strict.turns()));
        byte[] zip = bytes(new ChainExport(main));
        assertThat(Zips.unpack(zip)).doesNotContainKeys("shim.cfg", "binkw32.dll");
        assertThat(imported(zip)).isEqualTo(main.readChecked());
    }

    @Test
    void anExportIsOfOneMomentThoughTheChainChanges() throws IOException {
        Chain whole = main.read();
        ChainExport before = new ChainExport(main);
        main.withdraw(Set.of(whole.last().save()));
        append("turn2.sav", "turn2.sav", "turn3-1ulp.sav");
        assertThat(imported(bytes(before))).isEqualTo(whole).isNotEqualTo(main.read());
    }

    @Test
    void damageStopsAnExportAndWhatWasWrittenIsNoZip() throws IOException {
        ChainExport begun = new ChainExport(main);
        Files.writeString(home.resolve("main/chain.files/" + main.read().last().save()), "rot");
        assertThatThrownBy(() -> new ChainExport(main)).isInstanceOf(Damaged.class);
        ByteArrayOutputStream part = new ByteArrayOutputStream();
        assertThatThrownBy(() -> begun.writeTo(part)).isInstanceOf(Damaged.class);
        assertRefused(part.toByteArray(), "cut short");
    }

    @Test
    void whatRunsHaveShownElsewhereIsExportedAndNotBelieved() throws IOException {
        Chain bare = main.read();
        main.learn(new ChainFacts(Map.of(2, false), Map.of(2, Map.of()), Set.of("Fleet::Move"), Set.of("Load")));
        main.markReproducedThrough(3);
        byte[] zip = bytes(new ChainExport(main));
        assertThat(Json.MAPPER.readValue(Zips.unpack(zip).get("chain.json"), Chain.class))
                .isEqualTo(main.read());
        assertThat(imported(zip)).isEqualTo(bare).isNotEqualTo(main.read());
    }

    @Test
    void aWrongRootIsRefusedThoughItsSealIsGood() {
        editTurn(2, entry -> entry.put("root", "0".repeat(32)));
        Chain sealed =
                Json.MAPPER.readValue(files.get("chain.json"), Chain.class).sealed();
        files.put("chain.json", Json.line(sealed).getBytes(UTF_8));
        assertRefused("the entry of turn 2 is not that of " + TURN_2);
    }

    @Test
    void theRootsOfAnotherReaderAreReplaced() {
        edit(json -> json.put("reader", "another"));
        editTurn(2, entry -> entry.put("root", "0".repeat(32)));
        assertThat(imported(Zips.pack(files))).isEqualTo(main.read());
    }

    @Test
    void aSaveOfAnotherTurnIsRefusedUnderAnyReader() {
        edit(json -> json.put("reader", "another"));
        editTurn(2, entry -> entry.put("save", stored("turn3.sav").hex()));
        files.put(TURN_2, Samples.bytes("turn3.sav"));
        assertRefused(TURN_2, "should be of turn 2, and is of turn 3");
    }

    @Test
    void aPreTurnSaveOfAnotherTurnIsRefused() {
        editTurn(2, entry -> entry.put("preTurnSave", stored("turn3.sav").hex()));
        files.put("pre-turn/before-turn-0002.sav", Samples.bytes("turn3.sav"));
        assertRefused("before-turn-0002.sav should be of turn 1");
    }

    @ParameterizedTest
    @ValueSource(strings = {TURN_2, "pre-turn/before-turn-0003.sav", "binkw32.dll", "shim.cfg", "chain.json"})
    void aFileThatIsChangedOrMissingIsNamed(String name) {
        files.put(name, "hooks=off".getBytes(UTF_8));
        assertRefused(name);
        files.remove(name);
        assertRefused(name);
    }

    @Test
    void aTurnThatIsMissingOrLeftOverIsRefused() {
        edit(json -> json.withArray("turns").remove(2));
        assertRefused("a turn is missing");
        edit(json -> json.put("turnCount", 1));
        assertRefused("saves/turn-0003.sav is not a turn of chain.json");
        editTurn(2, entry -> entry.put("turn", 3));
        assertRefused("turn 2 is missing");
        edit(json -> json.withArray("turns").removeAll());
        assertRefused("a turn is missing");
    }

    @Test
    void aNewerFormatIsRefused() {
        edit(json -> json.put("format", 2));
        assertRefused("format 2", "upgrade replayd");
    }

    @Test
    void aRecordedChainMayNotHideDifferences() {
        edit(json -> json.put("mask", "resave").put("reader", "another"));
        assertRefused("mask=resave", "hides differences");
    }

    @ParameterizedTest
    @ValueSource(strings = {"floats", "reader", "turns", "turnCount"})
    void aChainWithoutOneOfItsKeysIsRefused(String key) {
        edit(json -> json.remove(key));
        assertRefused("chain.json");
    }

    @Test
    void settingsThatNoShimCfgCouldHaveAreRefused() {
        edit(json -> json.withObject("/shim/cfg").put("hooks", "banana"));
        files.put("shim.cfg", "hooks=banana".getBytes(UTF_8));
        assertRefused("shim.cfg:1", "banana");
    }

    @Test
    void aZipRepackedOnAMacGivesTheSameChain() {
        Map<String, byte[]> repacked = renamed(name -> "main 2/" + name);
        repacked.putAll(renamed(name -> "__MACOSX/main 2/" + name));
        List.of("main 2/", "main 2/.DS_Store", "main 2/saves/._turn-0001.sav", "notes.txt")
                .forEach(name -> repacked.put(name, new byte[0]));
        assertThat(imported(Zips.pack(repacked))).isEqualTo(main.read());
    }

    @Test
    void aZipRepackedOnWindowsGivesTheSameChain() {
        files.put("chain.json", ("\uFEFF" + Json.pretty(main.read()).replace("\n", "\r\n")).getBytes(UTF_8));
        Map<String, byte[]> repacked = renamed(name -> ".\\Zoë\\" + name.replace('/', '\\'));
        repacked.put(".\\Zoë\\saves\\", new byte[0]);
        assertThat(imported(Zips.pack(repacked, Charset.forName("IBM437")))).isEqualTo(main.read());
    }

    @Test
    void whatIsNotAnExportIsRefusedWithItsCause() {
        byte[] zip = Zips.pack(files);
        assertRefused(new byte[0], "not a zip");
        assertRefused(Samples.bytes("turn1.sav"), "not a zip");
        assertRefused(Arrays.copyOf(zip, zip.length - 1), "cut short");
        assertRefused(Zips.pack(Map.of("main.zip", zip)), "another zip, main.zip");
        assertRefused(Zips.pack(Map.of("chain.json", files.get("chain.json"), "chain.files/00", zip)), "not an export");
        files.putAll(renamed(name -> "other/" + name));
        assertRefused("more than one chain");
    }

    @ParameterizedTest
    @ValueSource(strings = {"../out", "saves/../../../out", "..\\out", "/out", "C:\\out"})
    void aNameThatLeadsOutIsRefused(String name) {
        files.put(name, new byte[1]);
        assertRefused("leads out of its folder", name);
    }

    @Test
    void aFileThatIsThereTwiceIsRefused() {
        files.put(TURN_2.replace('/', '\\'), Samples.bytes("turn2-resaved.sav"));
        assertRefused(TURN_2 + " twice");
    }

    @Test
    void sizesPastTheLimitsAreRefusedWithoutUnpacking() {
        assertRefused(claimingSize(TURN_2, 65 << 20), TURN_2, "limit of 64 MB");
        assertRefused(claimingSize(TURN_2, -2), "limit of 4 GB");
        assertRefused(claimingSize(TURN_2, 10), TURN_2, "damaged in the zip");
        for (int i = 0; i < 150; i++) {
            files.put(i + "x".repeat(60_000), new byte[0]);
        }
        assertRefused("too many files");
    }

    /** In a zip's index, a file's unpacked size stands 22 bytes before its name. */
    private byte[] claimingSize(String name, int size) {
        byte[] zip = Zips.pack(files);
        int at = new String(zip, ISO_8859_1).lastIndexOf(name) - 22;
        ByteBuffer.wrap(zip).order(ByteOrder.LITTLE_ENDIAN).putInt(at, size);
        return zip;
    }

    @Test
    void aNameThatIsTakenDuringTheImportIsLeftToItsOwner() {
        Chain other =
                Chain.of(Policy.STRICT, "another", null, List.of(main.read().first()));
        ByteArrayInputStream zip = new ByteArrayInputStream(Zips.pack(files)) {
            @Override
            public synchronized int read(byte[] buffer, int from, int length) {
                assertThat(chains.names()).isSubsetOf("main", "copy");
                chains.named("copy").write(other);
                return super.read(buffer, from, length);
            }
        };
        assertThatThrownBy(() -> imports.add("copy", zip)).hasMessageContaining("the chain copy exists");
        assertThat(chains.existing("copy").read()).isEqualTo(other);
        assertThat(home.toFile().list()).containsOnly("main", "copy");
    }
}
