package sots.replayd.turn;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import org.jspecify.annotations.Nullable;
import sots.replayd.lab.LabFault;
import sots.replayd.lab.LabSettings;
import sots.replayd.lab.LocalCommand;
import sots.replayd.lab.Output;
import sots.replayd.lab.Vm;

/** Runs the lab's own {@code tracecmp.py} on an attempt's trace, where the configuration names it. */
final class TraceCmp {
    private TraceCmp() {}

    /** Leaves its report in the evidence, and returns what it found wrong, if anything. */
    static @Nullable String run(Vm vm, Evidence evidence) {
        LabSettings.TraceCmp tool = vm.settings().tracecmp();
        if (tool.script() == null) {
            return null;
        }
        List<String> command = List.of(
                tool.python(),
                tool.script(),
                evidence.file(ShimFiles.TRACE).toString(),
                "--skip-invalid",
                "--json-out",
                evidence.file("tracecmp.json").toString());
        try {
            Output output = LocalCommand.run(command, vm.settings().deadlines().turn(), vm.waiter());
            evidence.keep("tracecmp.txt", (output.out() + output.err()).getBytes(UTF_8));
            return output.exit() == 0 ? null : "tracecmp.py exited " + output.exit();
        } catch (LabFault e) {
            return "tracecmp.py did not run: " + e.getMessage();
        }
    }
}
