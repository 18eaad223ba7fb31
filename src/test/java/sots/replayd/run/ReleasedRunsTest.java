package sots.replayd.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import sots.replayd.api.AttemptView;
import sots.replayd.api.ChainView;
import sots.replayd.api.RunView;
import sots.replayd.chain.Chain;
import sots.replayd.chain.ChainFile;
import sots.replayd.save.SaveReader;
import sots.replayd.store.Json;
import tools.jackson.databind.JsonNode;

/** Runs of each kind as the first release stored them, and as it sent them over REST. */
class ReleasedRunsTest {
    private static final Path RUNS = Path.of("src/test/resources/released-runs");

    @TempDir
    Path folder;

    private static RunFolder run(int id) {
        return new RunFolder(id, RUNS.resolve(String.valueOf(id)));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7})
    void aReportKeepsEveryKeyInRestAndWhenItIsStoredAgain(int id) {
        JsonNode released = Json.tree(run(id).path().resolve("report.json"));
        Report report = run(id).report();
        new RunFolder(id, folder).finish(report);

        assertHasAllOf(released, RunView.of(report));
        assertHasAllOf(released, Json.tree(folder.resolve("report.json")));
        assertThat(new RunFolder(id, folder).report()).isEqualTo(report);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7})
    void aRequestKeepsEveryKey(int id) {
        assertHasAllOf(Json.tree(run(id).path().resolve("request.json")), run(id).request());
    }

    @ParameterizedTest
    @ValueSource(ints = {4, 6})
    void attemptsKeepEveryKeyInRest(int id) {
        assertHasAllOf(
                Json.tree(run(id).path().resolve("attempts-over-rest.json")),
                run(id).attempts().stream().map(AttemptView::of).toList());
    }

    @Test
    void aChainKeepsEveryKey() {
        Chain chain = new ChainFile(RUNS.resolve("chain.json"), SaveReader.standard()).read();

        assertHasAllOf(Json.tree(RUNS.resolve("chain.json")), chain);
        assertHasAllOf(Json.tree(RUNS.resolve("chain-over-rest.json")), ChainView.of(chain));
    }

    @Test
    void aProbeThatCrashedHasNoRoot() {
        assertThat(run(6).report().header().turns())
                .extracting(turn -> turn.root() == null)
                .containsExactly(false, true, false);
        assertThat(RunView.of(run(6).report()).turns())
                .extracting(RunView.Turn::crashed)
                .containsExactly(false, true, false);
    }

    private static void assertHasAllOf(JsonNode released, Object now) {
        assertHasAllOf("", released, Json.MAPPER.readTree(Json.line(now)));
    }

    private static void assertHasAllOf(String path, JsonNode released, JsonNode now) {
        if (released.isObject()) {
            released.forEachEntry((key, value) -> assertHasAllOf(path + "/" + key, value, now.path(key)));
        } else if (released.isArray()) {
            assertThat(now.isArray() ? now.size() : -1).as(path).isEqualTo(released.size());
            IntStream.range(0, released.size())
                    .forEach(i -> assertHasAllOf(path + "/" + i, released.get(i), now.get(i)));
        } else {
            assertThat((Object) now).as(path).isEqualTo(released);
        }
    }
}
