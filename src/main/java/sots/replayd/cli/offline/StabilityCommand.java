package sots.replayd.cli.offline;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import sots.replayd.checksum.Policy;
import sots.replayd.checksum.StateTree;
import sots.replayd.cli.common.Action;
import sots.replayd.cli.common.Console;
import sots.replayd.cli.common.JsonOption;
import sots.replayd.plan.Verdict;
import sots.replayd.store.Sha;

@Command(description = "Checks that equal files give equal roots, and that every byte of each is covered.")
public final class StabilityCommand implements Action {
    @Parameters(paramLabel = "SAVE", arity = "1..*")
    private List<Path> saves;

    @Mixin
    private ReaderOptions reading;

    @Mixin
    private JsonOption json;

    /** @param roots one, if it is stable */
    record Content(Sha sha256, List<String> files, List<String> roots) {}

    record StabilityJson(Verdict verdict, String reader, List<Content> contents) {}

    @Override
    public int run(Console console) {
        Map<Sha, List<Path>> groups = saves.stream()
                .collect(Collectors.groupingBy(
                        file -> Sha.of(ReaderOptions.bytes(file)),
                        () -> new TreeMap<>(Comparator.comparing(Sha::hex)),
                        Collectors.toList()));
        List<Content> contents = groups.entrySet().parallelStream()
                .map(group -> content(group.getKey(), group.getValue()))
                .toList();
        boolean stable = contents.stream().allMatch(content -> content.roots().size() == 1);
        StabilityJson result = new StabilityJson(
                stable ? Verdict.IDENTICAL : Verdict.UNSTABLE, reading.reader().fingerprint(), contents);
        json.print(console, result, () -> {
            console.say("reader fingerprint: " + result.reader());
            console.say(saves.size() + " file(s), " + contents.size() + " distinct content(s)");
            console.say("");
            for (Content content : contents) {
                console.say("sha256:" + content.sha256().hex().substring(0, 16) + "  "
                        + content.files().size() + " file(s)  "
                        + (content.roots().size() == 1 ? "STABLE" : "UNSTABLE") + " + COVERED");
                content.roots()
                        .forEach(root -> console.say("    root " + root + "  " + String.join(", ", content.files())));
            }
            console.say("");
            console.say(stable ? "VERDICT: all stable and fully covered" : "VERDICT: equal bytes gave different roots");
        });
        return result.verdict().exitCode();
    }

    /** The first file is read twice, so that a content with one file is tested too. */
    private Content content(Sha sha, List<Path> files) {
        List<String> roots = Stream.concat(files.stream(), Stream.of(files.getFirst()))
                .map(file ->
                        StateTree.of(reading.read(file), Policy.STRICT).root().toString())
                .distinct()
                .toList();
        return new Content(sha, files.stream().map(Path::toString).toList(), roots);
    }
}
