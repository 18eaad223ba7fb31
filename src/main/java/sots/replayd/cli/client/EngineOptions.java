package sots.replayd.cli.client;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import sots.replayd.cli.common.Console;
import sots.replayd.cli.offline.ReaderOptions;
import sots.replayd.engine.EngineCommand;
import sots.replayd.store.Refusal;

/** The options of a verify that a program on this host plays. */
final class EngineOptions {
    private static final int MOST_JOBS = 256;

    @Option(
            names = "--engine",
            paramLabel = "COMMAND",
            description =
                    "Play each turn by running this, with {input} and {output} for the saves. Needs no daemon, and CHAIN may be a folder.")
    @Nullable
    String command;

    @Option(
            names = "--jobs",
            paramLabel = "N",
            description = "How many turns the engine plays at once. Default: one for each core.")
    private @Nullable Integer jobs;

    @Option(
            names = "--timeout",
            paramLabel = "TIME",
            description = "How long the engine has for a turn: 90s, 10m. Default: 10m.")
    private @Nullable String timeout;

    @Mixin
    private ReaderOptions reading;

    /** Refuses these options where the daemon is to play. */
    void checkUnused() {
        if (jobs != null || timeout != null || reading.hasHints()) {
            throw new Refusal("--jobs, --timeout and --hints are for --engine");
        }
    }

    EngineRun open(Console console, String text) {
        int count = requireNonNullElse(
                jobs, Math.min(MOST_JOBS, Runtime.getRuntime().availableProcessors()));
        if (count < 1 || count > MOST_JOBS) {
            throw new Refusal("--jobs must be from 1 to " + MOST_JOBS);
        }
        Matcher time = Pattern.compile("(?i)([1-9]\\d{0,5})([smh]?)")
                .matcher(requireNonNullElse(timeout, "10m").strip());
        if (!time.matches()) {
            throw new Refusal("--timeout is a time such as 90s, 10m or 1h; found " + timeout);
        }
        Duration limit = Duration.parse("PT" + time.group(1) + (time.group(2).isEmpty() ? "s" : time.group(2)));
        return new EngineRun(console.home(), reading.reader(), new EngineCommand(text, limit), count);
    }
}
