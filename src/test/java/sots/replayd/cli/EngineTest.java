package sots.replayd.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import sots.replayd.Cli;
import sots.replayd.Samples;
import sots.replayd.TestLab;
import sots.replayd.checksum.Edits;
import sots.replayd.plan.Verdict;
import sots.replayd.save.Save;
import sots.replayd.save.SaveReader;
import sots.replayd.save.SaveWriter;
import sots.replayd.sim.rules.Rules;
import sots.replayd.store.Sha;

/** Engines that are shell scripts, which copy a prepared save for each turn. No daemon runs. */
@Tag("lab")
class EngineTest {
    private static final String COPY = "cp \"$(dirname \"$0\")/after-$(sha256sum <\"$1\" | cut -c1-64)\" \"$2\"";

    @TempDir
    Path folder;

    private final List<Path> saves = new ArrayList<>();
    private final List<Path> outputs = new ArrayList<>();

    @BeforeEach
    void recordAChainOfFourTurns() throws IOException {
        Save save = SaveReader.standard().read("seed", Samples.bytes("turn1.sav"));
        for (int turn = 1; turn <= 5; turn++) {
            saves.add(Files.write(folder.resolve("turn" + turn + ".sav"), SaveWriter.gzip(save)));
            save = Rules.play(Rules.load(save), Rules.STOCK_CONTROL_WORD, 0);
            if (turn < 5) {
                // As an engine writes it: with the fields of the resave mask reset, and the new fleets in another
                // order.
                outputs.add(Files.write(
                        after(turn),
                        SaveWriter.gzip(Rules.load(
                                Rules.play(Rules.load(read(saves.get(turn - 1))), Rules.STOCK_CONTROL_WORD, 1)))));
            }
        }
        Files.createDirectories(folder.resolve("home/chains/main"));
        assertThat(cli(Stream.concat(
                                        Stream.of("checksum", "--record-chain", folder.resolve("home/chains/main")),
                                        saves.stream())
                                .toArray())
                        .exit())
                .isZero();
    }

    private static Save read(Path file) throws IOException {
        return SaveReader.standard().read(file.toString(), Files.readAllBytes(file));
    }

    private Path after(int turn) throws IOException {
        return folder.resolve("after-" + Sha.of(Files.readAllBytes(saves.get(turn - 1))));
    }

    private void spoil(int turn) throws IOException {
        Files.write(
                after(turn - 1),
                SaveWriter.gzip(
                        Edits.leaf(read(after(turn - 1)), TestLab.LEAF, leaf -> leaf.withInt(leaf.asInt() + 1))));
    }

    private Cli cli(Object... words) {
        return Cli.run(Map.of("REPLAYD_HOME", folder.resolve("home").toString()), words);
    }

    private Cli verify(String script, Object... more) throws IOException {
        Path engine = Files.writeString(folder.resolve("an engine"), script + "\n");
        return cli(Stream.concat(
                        Stream.of("verify", "main", "--engine", "sh '" + engine + "' {input} {output}"),
                        Stream.of(more))
                .toArray());
    }

    private Cli checksum(Object... options) {
        return cli(Stream.of(Stream.of("checksum", "--chain", "main"), Stream.of(options), outputs.stream())
                .flatMap(words -> words)
                .toArray());
    }

    private static void assertEnds(Cli result, Verdict verdict, String... words) {
        assertThat(result.out().lines().reduce((a, b) -> b).orElse(""))
                .as(result.out() + result.err())
                .startsWith(verdict + ": ")
                .contains(words);
        assertThat(result.exit()).isEqualTo(verdict.exitCode());
    }

    @Test
    void aGoodEngineMatchesAndLeavesTheChainAsItWas() throws IOException {
        Path chain = folder.resolve("home/chains/main");
        String before = Files.readString(chain.resolve("chain.json"));

        assertEnds(
                verify(COPY + "; : >\"$1\""),
                Verdict.MATCH,
                "4 of 4 turns (2..5), 1 of them modulo pi; played by the engine");
        assertEnds(verify(COPY, "--strict"), Verdict.UNSTABLE, "--strict refuses");
        assertEnds(
                cli("verify", chain, "main", "--engine", "sh '" + folder.resolve("an engine") + "' {input} {output}"),
                Verdict.MATCH,
                "8 of 8 turns of 2 chain(s); played by the engine");
        assertThat(chain.resolve("chain.json")).hasContent(before);
    }

    @Test
    void aWrongTurnIsNamedWithItsEvidenceAndCanBeAccepted() throws IOException {
        spoil(4);
        spoil(5);
        Cli result =
                verify(COPY, "--keep-going", "--out", folder.resolve("out"), "--junit", folder.resolve("junit.xml"));

        assertEnds(result, Verdict.DIVERGED, "turn 4: " + TestLab.LEAF + ": 0 -> 1 (input 0");
        assertThat(result.out())
                .contains("differs in 2 turns, first at 4", "--turns 4..4 --engine")
                .doesNotContain("daemon", "VM");
        assertThat(folder.resolve("out/divergence/actual.sav")).hasSameBinaryContentAs(after(3));
        assertThat(folder.resolve("junit.xml")).content().contains("failures=\"3\"");

        Path rules = Files.writeString(
                folder.resolve("rules.yml"), "- { path: /Sim/players/*/Maint, why: upkeep is not ported }");
        assertEnds(verify(COPY, "--accept", rules), Verdict.ACCEPTED, "2 of them with accepted differences");
        assertEnds(
                checksum("--mask", "resave", "--accept", rules, "--relabel-new-ids"), Verdict.ACCEPTED, "4 of 4 turns");
        assertEnds(
                checksum("--mask", "resave", "--ulps", 1, "--relabel-new-ids"),
                Verdict.DIVERGED,
                "turn 4: " + TestLab.LEAF);
    }

    @Test
    void aWholeSetOfOutputsNeedsNoSeed() {
        assertEnds(
                checksum("--mask", "resave", "--relabel-new-ids"),
                Verdict.MATCH,
                "4 of 4 turns, 1 of them modulo pi; under the resave mask");
        assertEnds(checksum(), Verdict.DIVERGED, "turn 2: ", "Status");
        outputs.remove(3);
        assertEnds(checksum("--relabel-new-ids", "--mask", "resave"), Verdict.INCOMPLETE, "3 of 4 turns");
    }

    @Test
    void twoResultsAreUnstable() throws IOException {
        Path right = Files.copy(after(1), folder.resolve("right"));
        spoil(2);

        assertEnds(
                verify(COPY + "; cp " + right + " " + after(1), "--turns", "2..2"),
                Verdict.UNSTABLE,
                "two different states");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "echo loading; echo out of fleets >&2; exit 3 | exited with 3; its last lines: loading",
                "true | wrote no output",
                "echo text >$2 | wrote no save that can be read",
                "echo thinking; sleep 60 | did not end within 1 s; its last lines: thinking"
            })
    void aRepeatedFailureIsACrash(String script, String reason) throws IOException {
        assertEnds(
                verify(script, "--timeout", "1s", "--turns", "2..2"), Verdict.CRASHED, "turn 2: the engine ", reason);
    }

    @Test
    void anEngineThatOnlyCopiesItsInputDoesNotMatch() throws IOException {
        assertEnds(verify("cp $1 $2"), Verdict.DIVERGED, "turn 2: /Summary/Turn: 2 -> 1 (input 1: did not move)");
    }

    @Test
    void noProcessIsLeftBehind() throws IOException {
        Path pids = folder.resolve("pids");
        assertEnds(verify("(setsid sleep 600 & echo $! >>" + pids + "); " + COPY), Verdict.MATCH, "4 of 4");

        assertThat(Files.readAllLines(pids))
                .hasSize(4)
                .allSatisfy(pid -> assertThat(ProcessHandle.of(Long.parseLong(pid))
                                .flatMap(process -> process.info().command()))
                        .isEmpty());
    }

    @Test
    void aProcessThatEscapesWithTheOutputOpenMakesNoTimeout() throws IOException {
        assertEnds(
                verify(COPY + "; sleep 0.2; (env -i sleep 4 &)", "--timeout", "3s", "--turns", "2..2"),
                Verdict.MATCH,
                "1 of 4");
    }

    @Test
    void aCrashThatDoesNotComeAgainIsInTheVerdictLine() throws IOException {
        assertEnds(
                verify("mkdir " + folder.resolve("once") + " && exit 139; " + COPY),
                Verdict.MATCH,
                "it crashed once in 1 turn(s)");
    }

    @Test
    void whatCannotBePlayedIsRefused() throws IOException {
        cli("verify", "main", "--engine", "/no/such/engine {input} {output}")
                .assertRefused("cannot start the engine /no/such/engine");
        cli("verify", "main", "--engine", "engine {input}").assertRefused("{output}");
        cli("verify", "main", "--engine", "engine {input} > {output}").assertRefused("no shell");
        cli("verify", "nope", "--engine", "true {input} {output}").assertRefused("no chain named nope");
        cli("verify", "main", "--jobs", 2).assertRefused("for --engine");
        verify(COPY, "--require-hook", "A").assertRefused("no shim");
    }
}
