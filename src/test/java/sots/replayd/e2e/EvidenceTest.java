package sots.replayd.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import sots.replayd.Cli;
import sots.replayd.LabTest;
import sots.replayd.Samples;
import sots.replayd.TestLab;
import sots.replayd.api.DivergenceView;
import sots.replayd.api.RunView;
import sots.replayd.plan.Verdict;
import sots.replayd.sim.Fault;
import sots.replayd.store.Json;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What a run leaves behind is of that run, and says nothing that is not so. */
@LabTest
class EvidenceTest {
    @TempDir
    Path folder;

    @Test
    void outHoldsOneRunAndKeepsItsOwnersFiles() {
        try (TestLab lab = TestLab.start(folder)) {
            Path out = lab.file("out/mine.txt", "notes").getParent();
            RunView diverged =
                    lab.verify(Verdict.DIVERGED, lab.dll(TestLab.bug(2, TestLab.MOVE)), "hooks=compare", "--out", out);
            assertThat(lab.cli("status", diverged.id()).out())
                    .contains("hook Fleet::Move (compare): 1 calls, 1 diverged");
            assertThat(out.resolve("divergence")).exists();
            RunView match = lab.verify(
                    Verdict.MATCH, lab.dll(), "hooks=replace", "--turns", "3..3", "--out", out, "--all-evidence");
            assertThat(match.notes()).noneMatch(note -> note.contains("trace.flush"));
            assertThat(out.toFile().list()).contains("mine.txt").doesNotContain("divergence");
            assertThat(out.resolve("attempts").toFile().list()).containsExactly("0001-turn-3");
            lab.cli("verify", "main", "--out", out.resolve("mine.txt")).assertRefused("--out: cannot write");
            lab.cli("verify", "main", "--out", lab.home.runs().resolve("1")).assertRefused("the daemon's own runs");
        }
    }

    @Test
    void aRefusedVerifyLeavesNoGreenJUnitFile() throws IOException {
        try (TestLab lab = TestLab.start(folder)) {
            Path junit = folder.resolve("junit.xml");
            lab.run(Verdict.MATCH, "verify", "main", "--turns", "2..2", "--junit", junit);
            String green = Files.readString(junit);
            for (String mistake : List.of("--turns=9..9", "--shim=missing.dll", "--stirct")) {
                Files.writeString(junit, green);
                assertThat(lab.cli("verify", "main", "--junit", junit, mistake).exit())
                        .isEqualTo(2);
                assertThat(junit).content().contains("errors=\"1\"", "REFUSED: ");
            }
            lab.cli("verify", "main", "--junit", junit.resolve("below-a-file.xml"))
                    .assertRefused("--junit: cannot write");
            assertThat(lab.vm().launches()).isOne();
        }
    }

    @Test
    void anUnstableTurnIsShownAgainstTheChain() {
        try (TestLab lab = TestLab.start(folder)) {
            lab.vm().strike(Fault.NOISY_TURN, 2, 1);
            DivergenceView noise =
                    lab.verify(Verdict.UNSTABLE, lab.dll(), "hooks=replace").divergence();
            assertThat(noise.expected())
                    .isEqualTo(lab.chain("main").entry(2).save())
                    .isNotEqualTo(noise.actual());
            assertThat(noise.evidence()).isEqualTo("attempts/0001-turn-2");
        }
    }

    @Test
    void theBuildBesideAControlsSaveIsTheControls() {
        try (TestLab lab = TestLab.start(folder)) {
            lab.vm().strike(Fault.CRASH, 2, 2);
            lab.vm().strike(Fault.NOISY_TURN, 2, 1);
            RunView report = lab.verify(Verdict.UNSTABLE, lab.dll(), "hooks=replace");
            assertThat(report.reason()).contains("the control");
            assertThat(lab.home.runs().resolve(report.id() + "/divergence/binkw32.dll"))
                    .content()
                    .contains("lab-good");
            lab.run(Verdict.MATCH, (Object[])
                    report.replay().replaceFirst("^replayd ", "").split(" ", -1));
        }
    }

    @Test
    void damagedRunsAreListedByFileAndStopNothing() throws IOException {
        try (TestLab lab = TestLab.start(folder)) {
            lab.run(Verdict.MATCH, "verify", "main", "--turns", "2..2");
            lab.stopDaemon();
            Path runs = lab.home.runs();
            IntStream.rangeClosed(2, 6)
                    .forEach(id -> TestLab.copy(runs.resolve("1"), runs.resolve(String.valueOf(id))));
            Json.write(
                    runs.resolve("2/report.json"),
                    ((ObjectNode) Json.tree(runs.resolve("2/report.json"))).without("turns"));
            Files.writeString(runs.resolve("3/report.json"), "{\"format\": 1, \"id");
            for (int unfinished = 4; unfinished <= 6; unfinished++) {
                Files.delete(runs.resolve(unfinished + "/report.json"));
            }
            Json.write(
                    runs.resolve("4/request.json"),
                    ((ObjectNode) Json.tree(runs.resolve("4/request.json"))).without("notes"));
            Files.delete(runs.resolve("5/request.json"));
            Files.writeString(runs.resolve("6/log.jsonl"), "{\"event\": \"Attempted\"}");

            JsonNode listed = lab.serve().get("/api/runs");
            assertThat(listed)
                    .extracting(run -> run.path("kind").asString())
                    .containsExactly("damaged", "damaged", "damaged", "damaged", "damaged", "verify");
            assertThat(listed.valueStream()
                            .limit(5)
                            .map(run -> run.path("reason")
                                    .asString()
                                    .replace(runs + "/", "")
                                    .replaceFirst(":.*", "")))
                    .containsExactly(
                            "6/log.jsonl", "5/request.json", "4/request.json", "3/report.json", "2/report.json");
            assertThat(lab.cli("status").out()).contains("run 2  damaged  INCOMPLETE", "\"turns\"");
            lab.cli("resume", 4).assertRefused("request.json: damaged");
            lab.run(Verdict.MATCH, "resume", 3);
        }
    }

    @Test
    void aChainThatIsShortenedUnderAQueuedVerifyIsSaidToBe() {
        try (TestLab lab = TestLab.start(folder)) {
            lab.cli("hold");
            int run = lab.detach("verify", "main");
            Path file = lab.home.chains().resolve("main/chain.json");
            ObjectNode chain = (ObjectNode) Json.tree(file);
            chain.put("turnCount", 3).withArray("turns").remove(4);
            Json.write(file, chain);
            lab.cli("release");
            assertThat(lab.awaitDone(run).reason()).startsWith("the chain has been changed, and no longer has turn 5");
        }
    }

    @Test
    void aChainThatIsCheckedWithoutTheAuditSaysSo() {
        Path chain = folder.resolve("chain.json");
        Cli.run(Map.of(), "checksum", "--record-chain", chain, Samples.path("turn2.sav"));
        assertThat(Cli.run(Map.of(), "checksum", "--chain", chain, "--no-audit", Samples.path("turn2.sav"))
                        .out())
                .endsWith("MATCH: 1 of 1 turns; coverage NOT AUDITED (--no-audit)\n");
    }
}
