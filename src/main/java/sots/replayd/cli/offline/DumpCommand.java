package sots.replayd.cli.offline;

import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import sots.replayd.checksum.Dump;
import sots.replayd.cli.common.Action;
import sots.replayd.cli.common.Console;
import sots.replayd.cli.common.JsonOption;
import sots.replayd.store.Printable;

@Command(
        description =
                "Prints the leaves of a save, at or below a path. In it, * is one segment, ** any depth, and Name[*] any id or ordinal.",
        footer = "%nExamples:%n  replayd dump turn3.sav '/Sim/players/Player[32]/Events'%n"
                + "  replayd dump turn3.sav '/Sim/players/*/Maint'")
public final class DumpCommand implements Action {
    @Parameters(index = "0", paramLabel = "SAVE")
    private Path save;

    @Parameters(index = "1", arity = "0..1", paramLabel = "PATH")
    private String path = "/";

    @Mixin
    private ReaderOptions reading;

    @Mixin
    private JsonOption json;

    @Override
    public int run(Console console) {
        List<Dump.Line> lines = Dump.of(reading.read(save), path);
        json.print(
                console,
                lines,
                () -> lines.forEach(line -> console.out()
                        .write(Printable.line(line.path() + ": " + line.value() + "  (" + line.kind() + ")") + "\n")));
        return 0;
    }
}
