package sots.replayd.vm;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import sots.replayd.LabTest;
import sots.replayd.TestLab;
import sots.replayd.lab.LabSettings;
import sots.replayd.lab.guest.Vm;
import sots.replayd.server.LabConfig;
import sots.replayd.shim.Build;
import sots.replayd.shim.ShimConfig;
import sots.replayd.shim.Trace;
import sots.replayd.sim.SimSettings;
import sots.replayd.store.Sha;

@LabTest
class TraceCollectionTest {
    @Test
    void aRecordThatIsHalfWrittenAtOneLookIsWholeAtTheNext(@TempDir Path folder) throws IOException {
        try (TestLab lab = TestLab.bare(folder, SimSettings.defaults())) {
            LabSettings settings = LabConfig.read(lab.sim.config()).lab();
            try (Vm vm = new Vm(settings, settings.vms().getFirst())) {
                ShimFiles shim = new ShimFiles(vm, new Build(Sha.of(new byte[1]), ShimConfig.EMPTY));
                Path trace = lab.game("shim.trace.jsonl");
                // More than one piece of a download.
                Files.writeString(
                        trace, "{\"build\":\"b\"}\n" + "{\"hook\":\"A\"}\n".repeat(400_000) + "{\"hook\":\"B\",\"div");
                Trace first = shim.collectTrace(new AttemptEvidence(folder.resolve("1"), new LiveView()), false);
                Files.writeString(trace, "erged\":true}\n{\"hook\":\"C", StandardOpenOption.APPEND);
                Trace last = shim.collectTrace(new AttemptEvidence(folder.resolve("2"), new LiveView()), true);

                assertThat(first.hooks()).isEqualTo(Map.of("A", new Trace.Counts(400_000, 0, 0)));
                assertThat(first.invalid()).isZero();
                assertThat(last.hooks()).isEqualTo(Map.of("B", new Trace.Counts(1, 1, 0)));
                assertThat(folder.resolve("2/trace.jsonl"))
                        .content()
                        .startsWith("{\"build\"")
                        .endsWith("{\"hook\":\"C");
            }
        }
    }
}
