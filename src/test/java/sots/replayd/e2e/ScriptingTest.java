package sots.replayd.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Element;
import sots.replayd.Cli;
import sots.replayd.LabTest;
import sots.replayd.TestLab;
import sots.replayd.api.RunView;
import sots.replayd.plan.Verdict;
import sots.replayd.sim.SimSettings;
import sots.replayd.store.Json;
import tools.jackson.databind.JsonNode;

@LabTest
class ScriptingTest {
    @TempDir
    Path folder;

    private static Element suite(Path file) throws Exception {
        return DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(file.toFile())
                .getDocumentElement();
    }

    @Test
    void aJUnitFileFailsWheneverTheVerdictIsNotAMatch() throws Exception {
        try (TestLab lab = TestLab.start(folder)) {
            Path file = folder.resolve("reports/junit.xml");
            lab.verify(Verdict.DIVERGED, lab.dll(TestLab.bug(3, TestLab.MOVE)), "hooks=replace", "--junit", file);
            assertThat(Stream.of("tests", "failures", "errors", "skipped").map(suite(file)::getAttribute))
                    .containsExactly("5", "2", "0", "2");
            assertThat(suite(file).getTextContent()).contains(TestLab.LEAF);

            lab.verify(
                    Verdict.INCOMPLETE, lab.dll(), "hook.Combat::Resolve=replace", "--turns", "2..2", "--junit", file);
            assertThat(suite(file).getAttribute("errors")).isEqualTo("1");
            lab.cli("verify", "main", "--junit", file, "--detach").assertRefused("--detach");
        }
    }

    @Test
    void theApiDescribesItselfAndCountsItsRuns() throws Exception {
        try (TestLab lab = TestLab.start(folder)) {
            lab.run(Verdict.MATCH, "verify", "main", "--turns", "2..3");
            JsonNode docs = Json.MAPPER.readTree(
                    TestLab.send(lab.request("/v3/api-docs")).body());
            assertThat(docs.path("paths")
                            .path("/api/chains/{name}/verify")
                            .at("/post/requestBody/content")
                            .toString())
                    .contains(
                            "multipart/form-data", "noNewCode", "\"shim\":{\"type\":\"string\",\"format\":\"binary\"}");
            assertThat(docs.at("/components/schemas/RunView/properties").propertyNames())
                    .contains("verdict", "turnsDone", "divergence");
            assertThat(TestLab.send(lab.request("/actuator/prometheus")).body())
                    .contains(
                            "replayd_runs_total{kind=\"verify\",verdict=\"MATCH\"} 1.0",
                            "replayd_vm_state{state=\"idle\",vm=\"140\"} 1.0",
                            "replayd_attempts_seconds_count{outcome=\"played\",vm=\"140\"} 2");
        }
    }

    @Test
    void maxWaitGivesUpWithTheHoldersName() {
        try (TestLab lab = TestLab.prepared(folder, SimSettings.defaults())) {
            Path board = lab.file("board.sh", "echo \"lane R on $1\"; test -e '" + folder.resolve("free") + "'");
            lab.configure(yaml -> yaml + "\nlease: { command: [sh, '" + board + "', '{vm}'] }\n")
                    .serve();
            assertThat(lab.run(Verdict.INCOMPLETE, "verify", "main", "--max-wait", "2s")
                            .reason())
                    .contains("gave up after 2 s", "lane R on 140");
            lab.cli("verify", "main", "--max-wait", "soon").assertRefused("not a duration");

            int run = lab.detach("verify", "main", "--turns", "2..2");
            lab.await(run, report -> report.state() == RunView.State.WAITING);
            assertThat(lab.vm().launches()).isZero();
            lab.file("free", "");
            assertThat(lab.awaitDone(run).verdict()).isEqualTo(Verdict.MATCH);
        }
    }

    @Test
    void pruneRemovesOldEvidenceAndKeepsReportsAndChains() {
        try (TestLab lab = TestLab.start(folder)) {
            int recorded = lab.record(Verdict.RECORDED, "new", 1).id();
            int diverged = lab.verify(Verdict.DIVERGED, lab.dll(TestLab.bug(2, TestLab.MOVE)), "hooks=replace")
                    .id();
            assertThat(lab.cli("prune", "--older-than", "1h").out()).contains("of 0 run");
            lab.cli("prune", "--older-than", "30").assertRefused("with its unit");
            assertThat(lab.cli("prune", "--older-than", "0s").out()).contains("of 2 run");

            assertThat(lab.home
                            .runs()
                            .resolve(String.valueOf(recorded))
                            .toFile()
                            .list())
                    .containsExactlyInAnyOrder("request.json", "report.json", "pruned");
            assertThat(lab.report(diverged).verdict()).isEqualTo(Verdict.DIVERGED);
            lab.cli("bisect", diverged).assertRefused("pruned");
            lab.run(Verdict.MATCH, "verify", "new");
        }
    }

    @Test
    void aMistakeGetsOneClearLine() {
        Map<String, String> noDaemon = Map.of("REPLAYD_HOME", folder.toString());
        Cli.run(noDaemon, "status").assertRefused("no daemon is running", "replayd serve");
        Cli.run(noDaemon, "verfy").assertRefused("verfy", "--help");
        Cli.run(noDaemon, "record", "main").assertRefused("--turns");
        Cli.run(noDaemon, "serve", "--config", "config/lab.example.yml").assertRefused("lab.example.yml", "ssh.host");
        assertThat(Cli.run(noDaemon, "--help").out()).contains("Examples:", "bisect");
        assertThat(Cli.run(noDaemon, "verify", "--help").out()).contains("replayd verify main --shim");
        assertThat(Cli.run(noDaemon, "completion").out()).contains("--shim-cfg");
    }
}
