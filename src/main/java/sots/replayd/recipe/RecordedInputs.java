package sots.replayd.recipe;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import sots.replayd.screen.Point;

/** Every input that a turn is played with, a line each. A chain keeps these lines. */
public record RecordedInputs(List<String> lines) {
    private static final Pattern ANSWER = Pattern.compile("answer \\S+ with (\\d{1,4}),(\\d{1,4})");

    static RecordedInputs of(List<String> screens, Function<String, Point> clickOn, Map<String, Point> answers) {
        return new RecordedInputs(Stream.concat(
                        screens.stream().map(screen -> "click " + clickOn.apply(screen) + " on " + screen),
                        answers.entrySet().stream()
                                .map(answer -> "answer " + answer.getKey() + " with " + answer.getValue()))
                .toList());
    }

    /**
     * The lines that the other lacks. Answers to dialogs are compared by their clicks, since the game never sees a
     * dialog's name.
     */
    public List<String> notIn(RecordedInputs other) {
        return lines.stream()
                .filter(line -> other.lines.stream().noneMatch(theirs -> same(line, theirs)))
                .toList();
    }

    private static boolean same(String a, String b) {
        return a.equals(b)
                || answer(a).flatMap(click -> answer(b).filter(click::near)).isPresent();
    }

    private static Optional<Point> answer(String line) {
        return Optional.of(ANSWER.matcher(line))
                .filter(Matcher::matches)
                .map(answer -> new Point(Integer.parseInt(answer.group(1)), Integer.parseInt(answer.group(2))));
    }
}
