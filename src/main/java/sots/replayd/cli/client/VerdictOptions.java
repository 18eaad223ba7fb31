package sots.replayd.cli.client;

import java.nio.file.Path;
import java.util.List;
import java.util.function.IntSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import sots.replayd.cli.common.Console;
import sots.replayd.plan.Verdict;
import sots.replayd.store.Refusal;

/** The forms in which a script can have a verify's verdict. */
public final class VerdictOptions {
    private static final String GIT_BISECT = "--git-bisect";

    /** {@code git bisect run} takes 1 to 127 for a bad commit, and stops at anything higher. */
    private static final int STOP_GIT_BISECT = 128;

    @Option(names = "--junit", paramLabel = "FILE", description = "Also write the result as JUnit XML.")
    private @Nullable Path junit;

    @Option(names = "--print-rules", description = "After a divergence, print the rules that would accept it.")
    private boolean printRules;

    @Option(
            names = GIT_BISECT,
            description = "For `git bisect run`: exit 0 for good, 1 for bad, and 128 without a verdict.")
    private boolean gitBisect;

    /** @param command follows the run by those options, and returns the exit code */
    int around(Console console, FollowOptions follow, IntSupplier command) {
        if (gitBisect && follow.detaches()) {
            throw new Refusal("--detach does not wait for the verdict, so git would take every commit for good");
        }
        if (printRules) {
            follow.then(report -> report.rulesToAccept()
                    .lines()
                    .forEach((follow.printsJson() ? console.err() : console.out())::println));
        }
        Path file = junit;
        if (file == null) {
            return command.getAsInt();
        }
        JUnitFile.writeNoVerdict(file, "the verify has not ended");
        follow.then(report -> JUnitFile.write(file, report));
        try {
            return command.getAsInt();
        } catch (Refusal e) {
            JUnitFile.writeNoVerdict(file, "REFUSED: " + e.getMessage());
            throw e;
        }
    }

    /** Goes by the words, since a command line that cannot be parsed must not blame a commit either. */
    public static int exitCode(List<String> arguments, int exit) {
        return exit > Verdict.DIVERGED.exitCode() && arguments.stream().anyMatch(word -> word.startsWith(GIT_BISECT))
                ? STOP_GIT_BISECT
                : exit;
    }

    /** A command line that cannot be parsed must not leave the last green file. */
    public static void refuseInJUnitFile(List<String> arguments, String problem) {
        Matcher option = Pattern.compile("(?s)^(?:verify|retry|wait)\0(?:.*\0)?--junit[=\0]([^\0-][^\0]*)")
                .matcher(String.join("\0", arguments));
        if (option.find() && JUnitFile.isOne(Path.of(option.group(1)))) {
            JUnitFile.writeNoVerdict(Path.of(option.group(1)), "REFUSED: " + problem);
        }
    }
}
