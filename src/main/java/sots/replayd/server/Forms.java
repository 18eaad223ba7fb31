package sots.replayd.server;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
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
