package sots.replayd.server;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.convert.DurationStyle;
import org.springframework.web.multipart.MultipartFile;
import sots.replayd.run.Upload;
import sots.replayd.store.Refusal;

/** Reads the values of a form's fields. */
final class Forms {
    private Forms() {}

    static Duration duration(String text) {
        try {
            Duration duration = DurationStyle.detectAndParse(text, ChronoUnit.SECONDS);
            if (!duration.isNegative() && duration.toDays() < 100_000) {
                return duration;
            }
        } catch (IllegalArgumentException e) {
            // The same message serves.
        }
        throw new Refusal("\"" + text + "\" is not a duration such as 90s, 10m or 30d");
    }

    /** For a time that is seldom meant in seconds. */
    static Duration durationWithUnit(String text) {
        if (text.chars().allMatch(Character::isDigit)) {
            throw new Refusal("give the time with its unit, such as 90m, 12h or 30d");
        }
        return duration(text);
    }

    /** The values that some words name, in any case. */
    static <T> List<T> choices(String field, List<String> words, List<T> values) {
        return words.stream()
                .map(word -> values.stream()
                        .filter(value -> value.toString().equalsIgnoreCase(word.strip()))
                        .findFirst()
                        .orElseThrow(() -> new Refusal(
                                "\"" + word + "\" is not a value for " + field + "; the values are " + values)))
                .toList();
    }

    static <T> T required(String field, @Nullable T value) {
        if (value == null) {
            throw new Refusal(field + " is missing");
        }
        return value;
    }

    static @Nullable Upload upload(@Nullable MultipartFile file) {
        try {
            return file == null
                    ? null
                    : new Upload(requireNonNullElse(file.getOriginalFilename(), file.getName()), file.getBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
