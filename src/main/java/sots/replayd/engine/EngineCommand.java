package sots.replayd.engine;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.text.StringTokenizer;
import org.apache.commons.text.matcher.StringMatcherFactory;
import sots.replayd.store.Refusal;

/** The command that plays one turn. It is split at spaces, with quotes kept together, and no shell ever sees it. */
public record EngineCommand(String text, Duration timeout) {
    private static final String INPUT = "{input}";
    private static final String OUTPUT = "{output}";

    public EngineCommand {
        if (!text.contains(INPUT) || !text.contains(OUTPUT)) {
            throw new Refusal("--engine needs " + INPUT + " and " + OUTPUT
                    + " in its command, as in 'sots-engine --turn " + INPUT + " " + OUTPUT + "'");
        }
        if (Stream.of(text.split("\\s+")).anyMatch(word -> word.matches("[<>|;&]{1,2}|2>.*"))
                && !text.matches("(?s).*[\"'].*")) {
            throw new Refusal(
                    "--engine runs with no shell, so it cannot redirect or chain commands; put that in a script");
        }
    }

    List<String> words(Path input, Path output) {
        StringMatcherFactory matchers = StringMatcherFactory.INSTANCE;
        return new StringTokenizer(text, matchers.splitMatcher(), matchers.quoteMatcher())
                .getTokenList().stream()
                        .map(word -> word.replace(INPUT, input.toString()).replace(OUTPUT, output.toString()))
                        .toList();
    }
}
