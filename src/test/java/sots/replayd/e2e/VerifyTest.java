package sots.replayd.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import sots.replayd.Cli;
import sots.replayd.LabTest;
import sots.replayd.Samples;
import sots.replayd.TestLab;
import sots.replayd.api.RunView;
import sots.replayd.chain.Chain;
import sots.replayd.plan.Verdict;
import sots.replayd.sim.Fault;
import sots.replayd.store.Json;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@LabTest
class VerifyTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(ints = {2, TestLab.LAST_TURN})
    void aBugOnTheFirstOrTheLastTurnIsCaught(int turn) {
        try (TestLab lab = TestLab.start(folder)) {
            Map<String, String> before = lab.guestFiles();
            Path out = folder.resolve("out");
            RunView report = lab.verify(
                    Verdict.DIVERGED, lab.dll(TestLab.bug(turn, TestLab.MOVE)), "hooks=replace", "--out", out);

            assertThat(report.divergence().turn()).isEqualTo(turn);
            assertThat(report.turnsDone()).isEqualTo(turn - 2);
            assertThat(report.divergence().subsystems()).containsExactly("/Sim/players");
            assertThat(report.divergence().differences()).singleElement().satisfies(leaf -> {
                assertThat(leaf.path()).isEqualTo(TestLab.LEAF);
                assertThat(Integer.parseInt(leaf.b())).isEqualTo(Integer.parseInt(leaf.a()) + 1);
            });
            assertThat(out.resolve("divergence").toFile().list())
                    .contains("input.sav", "expected.sav", "actual.sav", "diff.txt", "trace.jsonl");
            assertThat(lab.guestFiles()).isEqualTo(before);

            Object[] again = report.replay().replaceFirst("^replayd ", "").split(" ", -1);
            assertThat(lab.run(Verdict.DIVERGED, again).turnsTotal()).isEqualTo(1);
        }
    }

    @Test
    void aGoodBuildMatchesEveryTurn() {
        try (TestLab lab = TestLab.start(folder)) {
            Cli result =
                    lab.cli("verify", "main", "--shim", lab.dll(), "--shim-cfg", lab.file("shim.cfg", "hooks=replace"));
            assertThat(result.exit()).isZero();
            assertThat(result.out())
                    .contains("turn 5  " + lab.roots("main").get(4).substring(0, 16))
                    .endsWith("MATCH: 4 of 4 turns (2..5); 2 of 3 replaced hooks ran; 1 loaded, 3 played on\n");
        }
    }

    @Test
    void aDamagedChainIsCaughtBeforeTheVmIsTouched() throws Exception {
        try (TestLab lab = TestLab.start(folder)) {
            Path json = lab.home.chains().resolve("main/chain.json");
            String whole = Files.readString(json);
            Chain chain = lab.chain("main");

            ObjectNode gap = (ObjectNode) Json.MAPPER.readTree(whole);
            gap.withArray("turns").remove(2);
            Json.write(json, gap);
            lab.cli("verify", "main").assertRefused("a turn is missing");
            Json.write(json, gap.put("turnCount", 3));
            lab.cli("verify", "main").assertRefused("turn 3 is missing");

            Files.writeString(
                    json,
                    whole.replace(
                            chain.entry(4).root().toString(),
                            chain.entry(3).root().toString()));
            lab.cli("verify", "main").assertRefused("the entry of turn 4");

            Files.writeString(json, whole);
            Files.write(
                    json.resolveSibling("chain.files")
                            .resolve(chain.entry(5).save().hex()),
                    Samples.bytes("turn2.sav"));
            lab.cli("verify", "main").assertRefused("damaged");
            assertThat(TestLab.send(lab.request("/api/chains/main/verify").POST(HttpRequest.BodyPublishers.noBody()))
                            .statusCode())
                    .isEqualTo(500);
            assertThat(lab.vm().launches()).isZero();
        }
    }

    @Test
    void aChainOfAnotherReaderIsDerivedAgainAndNotPlayedAgain() throws Exception {
        try (TestLab lab = TestLab.start(folder)) {
            Path json = lab.home.chains().resolve("main/chain.json");
            Chain chain = lab.chain("main");
            Files.writeString(
                    json,
                    Files.readString(json)
                            .replace(chain.reader(), "0123456789abcdef")
                            .replace(chain.entry(2).root().toString(), "0".repeat(32)));

            assertThat(lab.run(Verdict.MATCH, "verify", "main", "--turns", "2..2")
                            .notes())
                    .anyMatch(note -> note.contains("derived again"));
            assertThat(Files.readString(json))
                    .contains(chain.reader(), chain.entry(2).root().toString());
        }
    }

    @Test
    void turnsThatTheChainLacksAreRefused() {
        try (TestLab lab = TestLab.start(folder)) {
            for (String turns : List.of("1..3", "2..6", "4..3")) {
                lab.cli("verify", "main", "--turns", turns).assertRefused("can verify turns 2..5");
            }
            lab.cli("verify", "main", "--turns", "3").assertRefused("a range, not a count");
            lab.cli("verify", "nothing").assertRefused("no chain named nothing");
        }
    }

    @Test
    void theStatusShowsTheTurnAndTheStepAndCancelRestoresTheGuest() {
        try (TestLab lab = TestLab.start(folder)) {
            Map<String, String> before = lab.guestFiles();
            lab.vm().strike(Fault.LOST_CLICK, 3, 5);
            int run = lab.detach("verify", "main", "--label", "abc123");
            TestLab.await("the turn", () -> {
                JsonNode vm = lab.cli("status", "--json").json().path("vms").get(0);
                return vm.path("turn").asInt(0) == 3
                        && vm.path("step").asString("").equals("Play the turn")
                        && vm.path("holder").asString("").contains("abc123");
            });

            assertThat(lab.cli("cancel", run).out()).endsWith("INCOMPLETE: cancelled\n");
            assertThat(lab.guestFiles()).isEqualTo(before);
            assertThat(lab.vm().gameRunning()).isFalse();
        }
    }
}
