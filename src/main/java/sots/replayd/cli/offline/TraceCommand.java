package sots.replayd.cli.offline;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import sots.replayd.cli.common.Action;
import sots.replayd.cli.common.Console;
import sots.replayd.cli.common.JsonOption;
import sots.replayd.cli.common.TraceText;
import sots.replayd.shim.Trace;
import sots.replayd.shim.TraceReader;
import sots.replayd.store.Refusal;

@Command(
        description = {
            "Sums up a shim trace. Needs no daemon.",
            "Exits 0 if it is clean, 1 for divergences or errors, and 2 for invalid records."
        },
        footer = "%nExample:%n  replayd trace shim.trace.jsonl --skip-invalid")
public final class TraceCommand implements Action {
    @Parameters(paramLabel = "FILE")
    private Path file;

    @Option(names = "--hook", paramLabel = "NAME", description = "Only this hook's records.")
    private @Nullable String hook;

    @Option(
            names = "--skip-invalid",
            description = "Pass over lines that are not records, such as the cut one that a crash leaves.")
    private boolean skipInvalid;

    @Mixin
    private JsonOption json;

    @Override
    public int run(Console console) {
        Trace trace = TraceReader.read(file, name -> hook == null || hook.equals(name));
        Trace.Meta meta = trace.meta();
        if (meta == null) {
            throw new Refusal(file + ": not a shim trace: it has no meta record");
        }
        if (hook != null && !trace.called(hook) && !meta.hooks().contains(hook)) {
            throw new Refusal(file + " has no hook named " + hook + "; it has " + String.join(", ", meta.hooks()));
        }
        json.print(console, trace, () -> print(console, trace, meta));
        return trace.invalid() > 0 && !skipInvalid ? 2 : trace.faults().isEmpty() ? 0 : 1;
    }

    private void print(Console console, Trace trace, Trace.Meta meta) {
        console.say("build " + meta.build() + ", game " + meta.exeSha256());
        trace.hooks().forEach((name, counts) -> console.say(TraceText.line(name, counts)));
        meta.hooks().stream()
                .filter(name -> !trace.called(name) && (hook == null || hook.equals(name)))
                .forEach(name -> console.say("hook " + name + ": never called"));
        trace.faults().forEach(fault -> console.say(TraceText.line(fault)));
        if (trace.invalid() > 0) {
            console.say(trace.invalid() + " invalid record(s), the first at line " + trace.firstInvalidLine()
                    + (skipInvalid ? ", skipped" : ""));
        }
        console.say(
                TraceText.line("total", trace.hooks().values().stream().reduce(Trace.Counts.NONE, Trace.Counts::plus))
                        .replaceFirst("hook ", ""));
    }
}
