package sots.replayd.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.nio.file.Path;
import java.util.List;
import org.apache.hc.client5.http.entity.mime.HttpMultipartMode;
import org.apache.hc.client5.http.entity.mime.MultipartEntityBuilder;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.HttpEntity;
import org.jspecify.annotations.Nullable;
import sots.replayd.api.ApiLimits;
import sots.replayd.store.UserFiles;

/** A multipart form. A null value is left out. Only this class uses HttpClient, so a GET never waits for it to load. */
final class Form implements RequestBody {
    // This mode writes a file's name in UTF-8, as a browser does.
    private final MultipartEntityBuilder parts =
            MultipartEntityBuilder.create().setMode(HttpMultipartMode.LEGACY).setCharset(UTF_8);

    Form field(String name, @Nullable Object value) {
        if (value != null) {
            parts.addTextBody(name, value.toString(), ContentType.TEXT_PLAIN.withCharset(UTF_8));
        }
        return this;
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
        parts.addBinaryBody(name, content, ContentType.APPLICATION_OCTET_STREAM, shown);
        return this;
    }

    @Override
    public void writeTo(HttpURLConnection connection) throws IOException {
        HttpEntity body = parts.build();
        connection.setDoOutput(true);
        connection.setRequestProperty("Content-Type", body.getContentType());
        // Without a fixed length, the JDK sends a POST again when the connection drops.
        connection.setFixedLengthStreamingMode(body.getContentLength());
        try (OutputStream out = connection.getOutputStream()) {
            body.writeTo(out);
        }
    }
}
