package sots.replayd.shim;

import static org.assertj.core.api.Assertions.assertThat;
import static sots.replayd.shim.HandTraces.END_TURN;
import static sots.replayd.shim.HandTraces.call;
import static sots.replayd.shim.HandTraces.lines;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which calls are named. */
class SuspectFinderTest {
    private HandTraces traces;

    @BeforeEach
    void inAFolder(@TempDir Path folder) {
        traces = new HandTraces(folder);
    }

    private static List<Suspect> find(TracePart build, TracePart control) {
        return SuspectFinder.find(build, control, null, hook -> true);
    }

    private static String nested(String hook, int thread, int id, int depth, int ret) {
        return call(hook, "'thread':%d,'call_id':%d,'depth':%d,'ts':%d,'ret':%d".formatted(thread, id, depth, id, ret));
    }

    private TracePart originals(String... hooks) {
        return traces.control(IntStream.range(0, hooks.length)
                .mapToObj(i -> nested(hooks[i], 9, 100 + i, 0, 0))
                .toArray(String[]::new));
    }

    @Test
    void theInnermostCallIsNamedAndNotItsCallers() {
        TracePart build = traces.build(
                nested("Inner", 1, 3, 2, 0),
                nested("Inner", 1, 4, 2, 1),
                nested("Elsewhere", 2, 2, 0, 0),
                nested("Sibling", 1, 5, 2, 0),
                nested("Middle", 1, 1, 1, 1),
                nested("Outer", 1, 0, 0, 1));
        assertThat(find(build, originals("Inner", "Inner", "Middle", "Outer")))
                .containsExactly(new Suspect(
                        "Inner",
                        new Suspect.Call(2, 3, List.of("Outer", "Middle"), List.of()),
                        List.of(new Suspect.FieldChange("ret", "0", "1", "ret: 0 -> 1"))));
    }

    @Test
    void aCallerIsNamedForItsFirstCallThatEnclosesNoWrongOne() {
        TracePart build = traces.build(
                nested("Inner", 1, 1, 1, 1),
                nested("Outer", 1, 0, 0, 1),
                nested("Inner", 1, 3, 1, 2),
                nested("Outer", 1, 2, 0, 2),
                nested("Outer", 1, 4, 0, 3));
        assertThat(lines(find(build, originals("Inner", "Outer", "Inner", "Outer", "Outer"))))
                .containsExactly("Inner ret: 0 -> 1", "Outer ret: 0 -> 3");
    }

    @Test
    void aCallOnAnotherThreadEnclosesNothing() {
        TracePart build = traces.build(nested("A", 1, 1, 1, 1), nested("B", 2, 0, 0, 1));
        assertThat(find(build, originals("B", "A"))).extracting(Suspect::hook).containsExactly("A", "B");
    }

    @Test
    void fiveHooksAreNamedAtMost() {
        String[] hooks = {"G", "F", "E", "D", "C", "B", "A"};
        TracePart build = traces.build(IntStream.range(0, 7)
                .mapToObj(i -> nested(hooks[i], 1, i, 0, 1))
                .toArray(String[]::new));
        assertThat(find(build, originals(hooks))).extracting(Suspect::hook).containsExactly("G", "F", "E", "D", "C");
    }

    @Test
    void onlyAReplacedCallOfNewCodeIsNamed() {
        TracePart build = traces.build(
                call("Old", 1, 1),
                call("A", 1, 1).replace("MODE", "compare"),
                call("B", 1, 1).replace("MODE", "trace"),
                call("C", 1, 1));
        TracePart control = traces.control(call("Old", 1, 0), call("A", 1, 0), call("B", 1, 0), call("C", 1, 0));
        assertThat(lines(SuspectFinder.find(build, control, null, hook -> !hook.equals("Old"))))
                .containsExactly("C ret: 0 -> 1");
    }

    @Test
    void callsArePairedByTheirInputsWhateverOtherCallsAreMade() {
        TracePart control = traces.control(call("In", 1, 1), call("In", 2, 2), call("In", 3, 3), call("Out", 0, 0));
        assertThat(lines(find(traces.build(call("Out", 0, 1)), control))).containsExactly("Out ret: 0 -> 1");
        assertThat(lines(find(traces.build(call("In", 9, 9), call("In", 3, 4), call("In", 1, 1)), control)))
                .containsExactly("In ret: 3 -> 4");
    }

    @ParameterizedTest
    @CsvSource({
        "1 2 3, 1 2 3 4 5,",
        "1 2 3, 2 3,",
        "1 2 3, 3 1 2,",
        "0 0 1, 0 1 1 1,",
        "7, 5 7,",
        "0 1 0 1, 0 1 1 1, 0 -> 1",
        "1 2 3, 2 1 4, 3 -> 4",
        "1 2 3, 2 9, 1 -> 9",
        "0 0 0, 0 1 0 0, 0 -> 1"
    })
    void equalInputsMayHaveSeveralResults(String originals, String ours, String change) {
        assertThat(lines(find(traces.build(returning(ours)), traces.control(returning(originals)))))
                .isEqualTo(change == null ? List.of() : List.of("A ret: " + change));
    }

    private static String[] returning(String results) {
        return List.of(results.split(" ")).stream()
                .map(ret -> call("A", "", ret))
                .toArray(String[]::new);
    }

    @Test
    void whatDiffersBetweenTwoProcessesOfTheBuildIsLeftOut() {
        TracePart build = traces.build(call("Clock", 1, 11), call("A", "501,1", "{'took':7,'sum':2}"));
        TracePart again = traces.build(call("Clock", 1, 12), call("A", "502,1", "{'took':8,'sum':2}"));
        TracePart control = traces.control(call("Clock", 1, 13), call("A", "503,1", "{'took':9,'sum':1}"));
        assertThat(lines(SuspectFinder.find(build, control, again, hook -> true)))
                .containsExactly("A ret.sum: 1 -> 2");
    }

    @Test
    void aCallInTheLoadIsNamedThoughTheSecondProcessOnlyPlayedTheTurn() {
        TracePart build = traces.build(call("A", 1, 5), END_TURN, call("A", 2, 2), call("A", 3, 3));
        TracePart control = traces.control(call("A", 1, 1), END_TURN, call("A", 2, 2), call("A", 3, 3));
        TracePart again = traces.build(END_TURN, call("A", 2, 2), call("A", 3, 3), call("A", 4, 4));
        assertThat(lines(SuspectFinder.find(build, control, again, hook -> true)))
                .containsExactly("A ret: 1 -> 5");
    }

    @Test
    void noiseInTheLoadIsLeftOutIfBothProcessesLoaded() {
        TracePart build = traces.build(call("Open", 1, 5), END_TURN, call("A", 2, 3));
        TracePart again = traces.build(call("Open", 1, 6), END_TURN, call("A", 2, 3));
        TracePart control = traces.control(call("Open", 1, 7), END_TURN, call("A", 2, 2));
        assertThat(lines(SuspectFinder.find(build, control, again, hook -> true)))
                .containsExactly("A ret: 2 -> 3");
    }

    @Test
    void invalidLinesAndACutOneAreSkipped() {
        String wrong = call("B", 1, 1);
        List<String> lines = new ArrayList<>(List.of("[1]", "{'hook':1}", wrong + "x", "\0\0", "[".repeat(100_000)));
        IntStream.range(0, wrong.length()).forEach(length -> lines.add(wrong.substring(0, length)));
        lines.addAll(List.of(call("A", 1, 1) + "\r", wrong.substring(0, wrong.length() - 1)));
        assertThat(find(traces.build(lines.toArray(String[]::new)), traces.control(call("B", 1, 0), call("A", 1, 0))))
                .singleElement()
                .satisfies(suspect -> assertThat(suspect.call().line()).isEqualTo(lines.size()));
    }

    @Test
    void aTraceThatDoesNotFitIsSearchedInSharesThoughOneCallFloodsIt() {
        List<String> calls = new ArrayList<>(Collections.nCopies(1000, call("Frame", "", 0)));
        IntStream.range(0, 1000).forEach(i -> calls.add(call("A", i, i)));
        TracePart control = traces.control(calls.toArray(String[]::new));
        for (int wrong = 980; wrong < 1000; wrong++) {
            String[] ours = calls.toArray(String[]::new);
            ours[1000 + wrong] = call("A", wrong, -1);
            assertThat(lines(SuspectFinder.findInShares(traces.build(ours), control, 500)))
                    .containsExactly("A ret: " + wrong + " -> -1");
        }
    }
}
