package sots.replayd.vm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import sots.replayd.lab.CommandOutput;
import sots.replayd.lab.LabFault;
import sots.replayd.lab.LabSettings;
import sots.replayd.lab.LocalCommand;
import sots.replayd.lab.guest.Vm;
import sots.replayd.shim.ShimConfig;
import sots.replayd.shim.Trace;

/**
 * Runs the lab's own {@code tracecmp.py} on an attempt's trace, where the configuration names it. The shim's own
 * {@code diverged} is only advisory, so the tool's word replaces it.
 */
record TraceCmp(Vm vm, AttemptEvidence evidence) {
    private static final int DIVERGENCE = 1;

    /** Python exits 1 when it fails too. */
    private static final Pattern PYTHON_FAILED = Pattern.compile(
            "^(Traceback \\(most recent call last\\)|\\w*(Syntax|Indentation)Error:)", Pattern.MULTILINE);

    /** @param failure why the tool gave no answer, if it gave none */
    record Judged(@Nullable Trace trace, @Nullable String failure) {}

    /** Leaves the tool's report in the evidence. */
    Judged judge(@Nullable Trace trace, ShimConfig config) {
        if (trace == null || vm.settings().tracecmp().script() == null) {
            return new Judged(trace, null);
        }
        try {
            CommandOutput output =
                    run("--json-out", evidence.file("tracecmp.json").toString());
            evidence.keep("tracecmp.txt", (output.out() + output.err()).getBytes(UTF_8));
            if (output.exit() == 0) {
                return new Judged(
                        trace.withFaults(trace.faults().stream()
                                .filter(Trace.FaultRecord::error)
                                .toList()),
                        null);
            }
            if (!diverged(output)) {
                return new Judged(trace, "tracecmp.py failed, with exit " + output.exit());
            }
            return new Judged(
                    trace.faults().isEmpty() ? trace.withFaults(List.of(culprit(trace, config))) : trace, null);
        } catch (LabFault e) {
            return new Judged(trace, "tracecmp.py did not run: " + e.getMessage());
        }
    }

    /** Only the tool's exit code is documented, so it is asked hook by hook. */
    private Trace.FaultRecord culprit(Trace trace, ShimConfig config) {
        String hook = trace.hooks().keySet().stream()
                .filter(name -> config.mode(name).runsNewCode() && diverged(run("--hook", name)))
                .findFirst()
                .orElse("(unknown)");
        return new Trace.FaultRecord(hook, false, "the shim saw no divergence, but tracecmp.py did; see tracecmp.txt");
    }

    private static boolean diverged(CommandOutput output) {
        return output.exit() == DIVERGENCE
                && !PYTHON_FAILED.matcher(output.err()).find();
    }

    private CommandOutput run(String option, String value) {
        LabSettings.TraceCmpTool tool = vm.settings().tracecmp();
        return LocalCommand.run(
                List.of(
                        tool.python(),
                        requireNonNull(tool.script()),
                        evidence.file(ShimFiles.TRACE).toString(),
                        "--skip-invalid",
                        option,
                        value),
                vm.settings().deadlines().turn(),
                vm.waiter());
    }
}
