package sots.replayd.sim.shim;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import sots.replayd.Samples;
import sots.replayd.save.Save;
import sots.replayd.save.SaveReader;
import sots.replayd.save.SaveWriter;
import sots.replayd.sim.disk.Disk;
import sots.replayd.sim.disk.Sharing;
import sots.replayd.sim.rules.Rules;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class SimShimTest {
    private static final String MAINT = "'turn': 3, 'path': '/Sim/players/Player[32 \\'Fane Lao\\']/Maint', 'add': 1";
    private static final Save TURN_2 = SaveReader.standard().read("turn2", Samples.bytes("turn2.sav"));

    private final List<Disk.Handle> open = new ArrayList<>();

    @TempDir
    Path drive;

    private static String dll(String bug) {
        return "{'hooks': ['A', 'B', 'C', 'D'], 'loadHooks': ['L'], 'launchHooks': ['S'], 'bugs': [" + bug + "]}";
    }

    private SimShim launch(String dll, String config) throws IOException {
        Files.writeString(Files.createDirectories(drive.resolve("SOTS")).resolve("shim.cfg"), config);
        byte[] library = dll.replace('\'', '"').getBytes(UTF_8);
        return SimShim.attach(new Disk(drive), library, new byte[0], Sharing.SHARED_WRITE, open::add)
                .orElseThrow();
    }

    /** Loads turn 2 in a new process, plays turn 3, and gives the bugs that reached the game. */
    private List<Bug> play(String dll, String config) throws IOException {
        SimShim shim = launch(dll, config);
        List<Bug> fired = new ArrayList<>(shim.load(TURN_2));
        fired.addAll(shim.playTurn(TURN_2, 0, List.copyOf(fired)));
        return fired;
    }

    private List<JsonNode> lines() throws IOException {
        return Files.readAllLines(drive.resolve("SOTS/shim.trace.jsonl")).stream()
                .map(JsonMapper.shared()::readTree)
                .toList();
    }

    /** The records after the self-test's. */
    private List<JsonNode> records() throws IOException {
        return lines().stream().skip(2).toList();
    }

    private static String hook(JsonNode record) {
        return record.path("hook").asString("");
    }

    private JsonNode record(String hook) throws IOException {
        return records().stream()
                .filter(record -> hook(record).equals(hook))
                .findFirst()
                .orElseThrow();
    }

    private List<String> maint() throws IOException {
        return records().stream()
                .filter(record -> record.path("side").has("Maint"))
                .map(record ->
                        hook(record) + " " + record.at("/side/Maint/before/v") + ">" + record.at("/side/Maint/after/v"))
                .toList();
    }

    private List<String> diverged() throws IOException {
        return records().stream()
                .filter(record -> record.path("diverged").asBoolean(false))
                .map(record -> hook(record) + " " + record.at("/diff/0/path").asString())
                .toList();
    }

    private static String withoutWhatVaries(JsonNode record) {
        return record.toString()
                .replaceAll("\"(ts|call_id|depth)\":\\d+", "")
                .replaceAll("\"(ptr|u32)\",\"v\":[^,}]+", "");
    }

    @AfterEach
    void closeFiles() {
        open.forEach(Disk.Handle::close);
    }

    @Test
    void anInnerCallHasALaterIdAndAnEarlierRecord() throws IOException {
        play(dll(""), "");
        assertThat(lines().getFirst().at("/meta/hooks").propertyNames()).contains("A", "L", "S");
        assertThat(records())
                .map(record -> hook(record) + " " + record.path("call_id") + " " + record.path("depth"))
                .containsExactly("S 2 0", "L 3 0", "B 5 1", "C 6 1", "A 4 0", "D 7 0");
    }

    @Test
    void aBugShowsInItsCallInTheEnclosingOneAndInLaterInputs() throws IOException {
        play(dll("{'hooks': ['B'], " + MAINT + "}"), "hooks=replace");
        assertThat(maint()).containsExactly("L 0>0", "B 0>1", "C 1>1", "A 0>1", "D 1>1");
        assertThat(record("B").at("/side/players/after")).isEqualTo(record("B").at("/side/players/before"));
    }

    @Test
    void aBugOfSeveralHooksShowsInTheLast() throws IOException {
        play(dll("{'hooks': ['A', 'C'], " + MAINT + "}"), "hooks=replace");
        assertThat(maint()).containsExactly("L 0>0", "B 0>0", "C 0>1", "A 0>1", "D 1>1");
    }

    @Test
    void aBugInAnotherLeafOfAPlayerMovesTheBigRegion() throws IOException {
        play(dll("{'hooks': ['B'], " + MAINT.replace("Maint", "PvSav") + "}"), "hooks=replace");
        JsonNode players = record("B").at("/side/players");
        assertThat(players.at("/after/head").asString()).hasSize(64);
        assertThat(players.at("/after/sha256")).isNotEqualTo(players.at("/before/sha256"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"replace", "compare"})
    void anUndeclaredWriteShowsInNoRecord(String mode) throws IOException {
        List<Bug> fired = play(dll("{'hooks': ['B'], 'undeclared': true, " + MAINT + "}"), "hooks=" + mode);
        assertThat(fired).hasSize(mode.equals("replace") ? 1 : 0);
        assertThat(maint()).hasSize(5).allMatch(values -> values.endsWith("0>0"));
        assertThat(diverged()).isEmpty();
    }

    @Test
    void aBugInALoadShowsInTheLoadsRecord() throws IOException {
        String dll = dll("{'hooks': ['L'], 'onLoad': true, " + MAINT + "}");
        assertThat(play(dll, "hooks=replace")).hasSize(1);
        assertThat(maint()).startsWith("L 0>1", "B 1>1");
        assertThat(play(dll, "hooks=compare")).isEmpty();
        assertThat(diverged()).containsExactly("L side.Maint");
    }

    @Test
    void aBugCanWaitUntilEnoughTurnsWerePlayedOn() throws IOException {
        SimShim shim = launch(dll("{'hooks': ['B'], 'playedOnFor': 2, " + MAINT + "}"), "hooks=replace");
        assertThat(shim.playTurn(TURN_2, 1, List.of())).isEmpty();
        assertThat(shim.playTurn(TURN_2, 2, List.of())).hasSize(1);
    }

    @Test
    void aCrashLeavesNoRecordOfItsCallOrOfTheEnclosingOne() throws IOException {
        play(dll("{'hooks': ['C'], 'turn': 3, 'crash': true}"), "hooks=replace");
        assertThat(records()).map(SimShimTest::hook).containsExactly("S", "L", "B");
    }

    @Test
    void twoBuildsDifferOnlyInWhatBelongsToTheProcess() throws IOException {
        play(dll(""), "");
        JsonNode first = record("C");
        play("{'hooks': ['C']}", "");
        JsonNode second = record("C");
        assertThat(withoutWhatVaries(second)).isEqualTo(withoutWhatVaries(first));
        assertThat(List.of("/args/0", "/args/2", "/ret/v/next", "/ret/v/ticks", "/side/player/after/v/techTree"))
                .allSatisfy(place -> assertThat(second.at(place)).isNotEqualTo(first.at(place)));
    }

    @Test
    void aTurnHasTheSameRecordsWhenPlayedOnWithOtherFleetIds() throws IOException {
        byte[] file = SaveWriter.gzip(Rules.play(TURN_2, Rules.STOCK_CONTROL_WORD, 0));
        launch(dll(""), "").playTurn(Rules.load(SaveReader.standard().readWithoutAudit("turn3", file)), 0, List.of());
        String loaded = withoutWhatVaries(record("A"));
        launch(dll(""), "").playTurn(Rules.play(TURN_2, Rules.STOCK_CONTROL_WORD, 7), 1, List.of());
        assertThat(withoutWhatVaries(record("A"))).isEqualTo(loaded);
    }
}
