package sots.replayd.cli.offline;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import sots.replayd.checksum.Census;
import sots.replayd.cli.common.Action;
import sots.replayd.cli.common.Console;
import sots.replayd.cli.common.JsonOption;
import sots.replayd.store.Sha;

@Command(description = "Counts the float leaves of saves by class, to show whether the float policy matters.")
public final class CensusCommand implements Action {
    @Parameters(paramLabel = "SAVE", arity = "1..*")
    private List<Path> saves;

    @Mixin
    private ReaderOptions reading;

    @Mixin
    private JsonOption json;

    record CensusJson(int saves, long floats, Map<String, Long> classes, long canonicalWouldChange) {}

    @Override
    public int run(Console console) {
        Map<Sha, Path> distinct = new LinkedHashMap<>();
        saves.forEach(file -> distinct.putIfAbsent(Sha.of(ReaderOptions.bytes(file)), file));
        Census census = distinct.values().parallelStream()
                .map(file -> Census.of(reading.read(file)))
                .reduce(Census::plus)
                .orElseThrow();
        json.print(
                console,
                new CensusJson(distinct.size(), census.floats(), census.classes(), census.canonicalWouldChange()),
                () -> {
                    console.say(distinct.size() + " distinct save(s), " + census.floats() + " float leaves");
                    census.classes()
                            .forEach((name, count) -> console.say(String.format(Locale.ROOT, "%9d  %s", count, name)));
                    console.say("'canonical' would change " + census.canonicalWouldChange() + " leaf/leaves");
                });
        return 0;
    }
}
