package sots.replayd.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import sots.replayd.Cli;
import sots.replayd.Samples;
import sots.replayd.save.Leaf;
import sots.replayd.save.Save;
import sots.replayd.save.SaveWriter;
import sots.replayd.store.AtomicFiles;
import tools.jackson.databind.JsonNode;

/** The lab's own examples, through the command line. */
class ChecksumCommandTest {
    @TempDir
    Path folder;

    /** A bare word that names a sample save stands for its path. */
    private static Cli cli(Object... words) {
        return Cli.run(
                Map.of(),
                Stream.of(words)
                        .flatMap(word -> word instanceof String text ? Stream.of(text.split(" ", -1)) : Stream.of(word))
                        .map(word -> word instanceof String name && name.matches("turn\\d.*")
                                ? Samples.path(name + ".sav")
                                : word)
                        .toArray());
    }

    @Test
    void oneSaveHasItsRootAndItsCoverage() {
        JsonNode json = cli("checksum turn3 --json").json();
        assertThat(List.of(
                        json.path("turn").asInt(),
                        json.path("leaves").asInt(),
                        json.path("inflatedBytes").asInt()))
                .containsExactly(3, 35_359, 583_148);
        assertThat(cli("checksum turn3").out())
                .startsWith("root " + json.path("root").asString())
                .contains("coverage: PROVED (583148 bytes rebuilt == inflated); 35359 leaves", "1 raw", "/Sim/players");
        assertThat(cli("checksum turn3 --no-audit").out())
                .contains(json.path("root").asString(), "NOT AUDITED")
                .doesNotContain("PROVED");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            turn2 turn2-resaved                                            | 1 | DIVERGED: 5 leaf difference(s)
            turn2 turn2-resaved                                            | 1 | /Summary/Checksum: -1205782701 -> -1205782717
            turn2 turn2-resaved --mask resave                              | 0 | [masked: Checksumx1, Statusx8]
            turn2 turn3 --ulps 2                                           | 1 | floats: 4 differ, 0 within 2 ULP
            turn3 turn3-1ulp --ulps 2                                      | 1 | IdealSuit: 11.106206893920898 -> 11.106207847595215  [1 ulp]  <= 2 ULP
            turn3-zero-nan-a turn3-zero-nan-b                              | 1 | DIVERGED: 2 leaf difference(s)
            turn3-zero-nan-a turn3-zero-nan-b --floats canonical           | 0 | IDENTICAL
            turn3-debt-a turn3-debt-b --floats canonical                   | 1 | Sav: -5 -> -6
            turn3-fleets-a turn3-fleets-b                                  | 1 | DIVERGED
            turn3-fleets-a turn3-fleets-b --relabel-new-ids turn3          | 0 | IDENTICAL modulo pi = {1970<->1986}
            turn3-fleets-a turn3-fleets-b --relabel-new-ids turn3-fleets-a | 1 | REFUSED by G1
            turn3-fleets-node0-a turn3-fleets-node0-b --relabel-new-ids turn3 | 1 | REFUSED by G2
            turn3-fleets-a turn3-fleets-other-ids --relabel-new-ids turn3  | 1 | REFUSED by G3
            turn3-fleets-a turn3-fleets-other-ships --relabel-new-ids turn3 | 1 | REFUSED by G4
            turn3-fleets-stray-a turn3-fleets-stray-b --relabel-new-ids turn3 | 1 | lboid
            turn3 turn3-awkward                                            | 1 | DIVERGED: 6 leaf difference(s)
            """)
    void twoSavesGetTheRightAnswer(String arguments, int exit, String line) {
        Cli result = cli("checksum " + arguments);
        assertThat(result.out()).contains(line);
        assertThat(result.exit()).isEqualTo(exit);
    }

    @Test
    void aLongDiffIsCutWithACountAndWholeInJson() {
        JsonNode json =
                cli("checksum turn3", Samples.path("late-game.sav"), "--json").json();
        assertThat(json.path("verdict").asString()).isEqualTo("DIVERGED");
        assertThat(cli("checksum turn3", Samples.path("late-game.sav")).out())
                .contains("... and " + (json.path("differences").size() - 200) + " more");
    }

    @Test
    void aMaskThatMatchesNothingSaysSo() throws IOException {
        Save bare = new Save(List.of(new sots.replayd.save.Frame("Summary", List.of(Leaf.ofInt("Turn", 1)))));
        assertThat(cli("checksum", Files.write(folder.resolve("bare.sav"), SaveWriter.gzip(bare)), "--mask resave")
                        .out())
                .contains("matched NOTHING");
    }

    @Test
    void badInputGetsItsNameAndOffsetAndExitTwo() throws IOException {
        Path cut = Files.write(folder.resolve("cut.sav"), Arrays.copyOf(Samples.bytes("turn3.sav"), 40_000));
        cli("checksum", cut).assertRefused("cut.sav", "offset");
        cli("checksum --record-chain", folder.resolve("c.json"), "turn1", cut).assertRefused("cut.sav", "offset");
        cli("checksum", folder).assertRefused(folder.toString());
        cli("checksum turn1 turn2 turn3").assertRefused("one save or two");
        cli("checksum turn1 --mask all").assertRefused("--mask");
        assertThat(folder.toFile().list()).containsExactly("cut.sav");
    }

    @Test
    void aChainStopsAtTheFirstDivergentTurnWithItsSubsystemsAndLeaves() {
        Path chain = folder.resolve("chain.json");
        assertThat(cli("checksum --record-chain", chain, "turn3 turn1 turn2").out())
                .startsWith("recorded 3 turns -> ");
        assertThat(cli("checksum --chain", chain, "turn1 turn2 turn3").out()).endsWith("MATCH: 3 of 3 turns\n");
        assertThat(cli("checksum --chain", chain, "turn1 turn2").exit())
                .as("a turn left out")
                .isEqualTo(3);

        Cli diverged = cli("checksum --chain", chain, "turn1 turn2-resaved turn3-1ulp");
        assertThat(diverged.exit()).isEqualTo(1);
        assertThat(diverged.out())
                .contains(
                        "turn 1  MATCH",
                        "turn 2  DIVERGE",
                        "subsystem /Summary: ",
                        "subsystem /Sim/players: ",
                        "Status: 4 -> 0")
                .doesNotContain("turn 3");

        AtomicFiles.deleteTree(folder.resolve("chain.files"));
        assertThat(cli("checksum --chain", chain, "turn1 turn2-resaved").out())
                .contains("subsystem /Sim/players: ")
                .doesNotContain("Status");
    }

    @Test
    void aChainIsNeverComparedAcrossPoliciesOrOverwritten() throws IOException {
        Path chain = folder.resolve("chain.json");
        cli("checksum --record-chain", chain, "turn2 --mask resave");
        assertThat(cli("checksum --chain", chain, "turn2-resaved").exit()).isZero();
        cli("checksum --chain", chain, "turn2 --mask none").assertRefused("never compared");
        cli("checksum --record-chain", chain, "turn2").assertRefused("exists");
        cli(
                        "checksum --chain",
                        Files.writeString(
                                folder.resolve("old.json"), "{\"turns\": [], \"readerFingerprint\": \"fe5a\"}"),
                        "turn2")
                .assertRefused("state_checksum.py", "--record-chain");
    }

    @Test
    void theLabsHintsChangeTheFingerprintAndAChainIsDerivedAgain() throws IOException {
        Path chain = folder.resolve("chain.json");
        Path hints = Files.writeString(folder.resolve("hints.txt"), "\uFEFFsave = Sim{ Player{ Maint:f32 } }\r\n");
        cli("checksum --record-chain", chain, "turn1 turn2");
        assertThat(cli("dump turn2 /Sim/players/Player[32]/Maint --hints", hints)
                        .out())
                .contains("(f32)");

        Cli result = cli("checksum --chain", chain, "turn1 turn2 --hints", hints);
        assertThat(result.out())
                .startsWith("!! chain was recorded under reader")
                .endsWith("MATCH: 2 of 2 turns\n");
        AtomicFiles.deleteTree(folder.resolve("chain.files"));
        cli("checksum --chain", chain, "turn1 turn2 --hints", hints).assertRefused("record it again");
    }

    @Test
    void dumpCensusAndStabilityLookInside() {
        assertThat(cli("dump turn3 /Summary/Turn").out()).isEqualTo("/Summary/Turn: 3  (i32)\n");
        cli("dump turn3 /Sim/player").assertRefused("players");
        assertThat(cli("census turn3 turn3 --json").json())
                .isEqualTo(cli("census turn3 --json").json());
        assertThat(cli("census turn3").out()).contains("FLT_MAX", "would change 0 ");
        assertThat(cli("stability turn2 turn3 turn2").out())
                .contains("3 file(s), 2 distinct content(s)", "2 file(s)  STABLE + COVERED", "VERDICT: all stable");
    }
}
