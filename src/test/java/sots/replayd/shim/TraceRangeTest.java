package sots.replayd.shim;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TraceRangeTest {
    @Test
    void onlyTheCallsInARangeAreCounted(@TempDir Path folder) throws IOException {
        String before = "{\"hook\":\"A\"}\n".repeat(10_000);
        String inside = "{\"hook\":\"B\"}\n".repeat(10_000) + "junk\n{\"hook\":\"A\",\"err\":\"threw\"}\n";
        Path file = Files.writeString(folder.resolve("t.jsonl"), before + inside + "{\"hook\":\"C\"}");
        int end = before.length() + inside.length();
        assertThat(TraceReader.callsBetween(file, before.length(), end))
                .isEqualTo(Map.of("A", new Trace.Counts(1, 0, 1), "B", new Trace.Counts(10_000, 0, 0)));
        assertThat(TraceReader.callsBetween(file, end, Files.size(file))).containsOnlyKeys("C");
        assertThat(TraceReader.callsBetween(file, end, end)).isEmpty();
        assertThat(TraceReader.callsBetween(file, end + 100, end + 200)).isEmpty();
    }
}
