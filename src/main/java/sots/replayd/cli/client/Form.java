package sots.replayd.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import sots.replayd.api.ApiLimits;
import sots.replayd.store.UserFiles;

/** A multipart form. A null value is left out. */
final class Form {
    private final String boundary = UUID.randomUUID().toString();
    private final ByteArrayOutputStream body = new ByteArrayOutputStream();

    Form field(String name, @Nullable Object value) {
        return value == null
                ? this
                : part("name=\"" + name + "\"", value.toString().getBytes(UTF_8));
    }

    Form fields(String name, List<String> values) {
        values.forEach(value -> field(name, value));
        return this;
    }

    Form file(String name, @Nullable Path file) {
        if (file == null) {
            return this;
        }
        byte[] content = UserFiles.read(file, (long) ApiLimits.UPLOAD_MEGABYTES << 20);
        String shown = file.getFileName().toString().replaceAll("[\"\\\\\\p{Cntrl}]", "_");
        return part("name=\"" + name + "\"; filename=\"" + shown + "\"", content);
    }

    private Form part(String disposition, byte[] content) {
        body.writeBytes(
                ("--" + boundary + "\r\nContent-Disposition: form-data; " + disposition + "\r\n\r\n").getBytes(UTF_8));
        body.writeBytes(content);
        body.writeBytes("\r\n".getBytes(UTF_8));
        return this;
    }

    void writeTo(HttpURLConnection connection) throws IOException {
        byte[] end = ("--" + boundary + "--\r\n").getBytes(UTF_8);
        connection.setDoOutput(true);
        connection.setRequestProperty("Content-Type", "multipart/form-data; boundary=" + boundary);
        // Without a fixed length, the JDK sends a POST again when the connection drops.
        connection.setFixedLengthStreamingMode(body.size() + end.length);
        try (OutputStream out = connection.getOutputStream()) {
            body.writeTo(out);
            out.write(end);
        }
    }
}
