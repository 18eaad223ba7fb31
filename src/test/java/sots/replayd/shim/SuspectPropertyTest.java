package sots.replayd.shim;

import static org.assertj.core.api.Assertions.assertThat;
import static sots.replayd.shim.HandTraces.call;
import static sots.replayd.shim.HandTraces.lines;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SuspectPropertyTest {
    private static final int CALLS = 60;
    private static final int NO_CALL = -1;

    @Test
    void aPlantedResultIsNamedAndNoiseAloneNamesNothing(@TempDir Path folder) {
        HandTraces traces = new HandTraces(folder);
        for (int seed = 0; seed < 100; seed++) {
            Random noise = new Random(seed);
            TracePart control = traces.control(process(noise, NO_CALL));
            for (int wrong : new int[] {noise.nextInt(CALLS), NO_CALL}) {
                TracePart build = traces.build(process(noise, wrong));
                TracePart again = traces.build(process(noise, wrong));
                assertThat(lines(SuspectFinder.find(build, control, again, hook -> true)))
                        .as("seed %d", seed)
                        .isEqualTo(
                                wrong == NO_CALL
                                        ? List.of()
                                        : List.of("H" + wrong % 4 + " side.r.sum: " + wrong % 7 + " -> 99"));
            }
        }
    }

    /** Each process has its own order of calls, number of frames, addresses, handles, times and broken lines. */
    private static String[] process(Random noise, int wrong) {
        List<String> lines = new ArrayList<>();
        for (int i = 0; i < CALLS; i++) {
            lines.add(call(
                    "H" + i % 4,
                    "'ts':%d,'args':[{'t':'ptr','v':%d},%d,%d],'side':{'r':{'before':{'sum':0},'after':{'sum':%d,'took':%d}}}"
                            .formatted(
                                    noise.nextInt(),
                                    noise.nextInt(),
                                    noise.nextInt(),
                                    i % 28,
                                    i == wrong ? 99 : i % 7,
                                    noise.nextInt())));
        }
        for (int frame = 1 + noise.nextInt(30); frame > 0; frame--) {
            lines.add(call("Frame", "", "{'count':" + frame + ",'clock':" + noise.nextInt() + "}"));
        }
        lines.add(lines.getFirst().substring(0, noise.nextInt(60)));
        Collections.shuffle(lines, noise);
        return lines.toArray(String[]::new);
    }
}
