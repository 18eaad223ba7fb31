package sots.replayd.server;

import static java.util.Objects.requireNonNullElse;

import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.RecordComponent;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.convert.DurationStyle;
import org.springframework.web.multipart.MultipartFile;
import org.springframework.web.multipart.MultipartHttpServletRequest;
import sots.replayd.run.Intake;
import sots.replayd.run.Upload;
import sots.replayd.store.Refusal;

/** The fields of the requests that start a run. */
final class Forms {
    private Forms() {}

    interface StartForm {
        @Nullable
        String label();

        @Nullable
        String maxWait();
    }

    record Calibrate(
            @Nullable MultipartFile seed,
            @Nullable Boolean unattended,
            @Nullable String label,
            @Nullable String maxWait)
            implements StartForm {}

    record Recording(
            @Nullable MultipartFile seed,
            @Nullable Integer turns,
            @Nullable Boolean extend,
            @Nullable MultipartFile shim,
            @Nullable MultipartFile cfg,
            @Nullable String label,
            @Nullable String maxWait)
            implements StartForm {}

    record Verify(
            @Nullable MultipartFile shim,
            @Nullable MultipartFile cfg,
            @Nullable String turns,
            @Nullable Boolean strict,
            @Nullable Boolean continuous,
            @Nullable Boolean noNewCode,
            @Nullable List<String> requireHook,
            @Nullable List<String> allowIdle,
            @Nullable String label,
            @Nullable String maxWait)
            implements StartForm {}

    record Bisect(@Nullable String label, @Nullable String maxWait) implements StartForm {}

    record Sweep(
            @Nullable MultipartFile save,
            @Nullable List<String> set,
            @Nullable MultipartFile shim,
            @Nullable MultipartFile cfg,
            @Nullable String label,
            @Nullable String maxWait)
            implements StartForm {}

    /** Also refuses what the form does not know: a DLL under a mistyped name would verify the chain's own build instead. */
    static Intake.Common common(StartForm form, HttpServletRequest request) {
        List<String> known = Stream.of(form.getClass().getRecordComponents())
                .map(RecordComponent::getName)
                .toList();
        Set<String> given = new TreeSet<>(request.getParameterMap().keySet());
        if (request instanceof MultipartHttpServletRequest multipart) {
            given.addAll(multipart.getFileMap().keySet());
        } else if (request.getContentLengthLong() > 0 && given.isEmpty()) {
            throw new Refusal("send the fields as multipart/form-data, as curl's -F does");
        }
        given.removeAll(known);
        if (!given.isEmpty()) {
            throw new Refusal("unknown field " + given + "; the fields are " + known);
        }
        return new Intake.Common(form.label(), form.maxWait() == null ? null : duration(form.maxWait()));
    }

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

    /** Read from the request, since binding would split a lone value at its commas. */
    static List<String> all(HttpServletRequest request, String field) {
        return List.of(requireNonNullElse(request.getParameterValues(field), new String[0]));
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

    static Intake.GivenBuild shim(@Nullable MultipartFile dll, @Nullable MultipartFile cfg) {
        return new Intake.GivenBuild(upload(dll), upload(cfg));
    }

    static boolean on(@Nullable Boolean flag) {
        return Boolean.TRUE.equals(flag);
    }
}
