package sots.replayd.cli.client;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import sots.replayd.api.ProblemTitles;
import sots.replayd.api.Token;
import sots.replayd.cli.common.Console;
import sots.replayd.store.Home;
import sots.replayd.store.Json;
import sots.replayd.store.NotFound;
import sots.replayd.store.Refusal;
import sots.replayd.store.UserFiles;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Speaks to the daemon: the one of {@code $REPLAYD_HOME}, or the one at {@code $REPLAYD_URL}. */
public final class Client {
    private static final int CONNECT_MILLIS = 10_000;
    private static final int READ_MILLIS = 30 * 60_000;

    private final Console console;

    /** The daemon did not answer, as opposed to refusing. */
    static final class NoDaemon extends Refusal {
        private static final long serialVersionUID = 1L;

        NoDaemon(String message) {
            super(message);
        }
    }

    public Client(Console console) {
        this.console = console;
    }

    public <T> T get(String path, Class<T> type) {
        return parse(send(path, null), type);
    }

    <T> T post(String path, RequestBody body, Class<T> type) {
        return parse(send(path, body), type);
    }

    /** For a request whose answer is empty. */
    void post(String path, RequestBody body) {
        try {
            send(path, body).close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    InputStream download(String path) {
        return send(path, null);
    }

    static String chainPath(String name) {
        return "/api/chains/" + Home.checkedName("chain", name);
    }

    /** A link that logs a browser in, and then shows {@code page}. */
    String link(String page) {
        return url() + "/login?key=" + token().browserKey() + page;
    }

    /** A log must not get the key, so without a terminal this says how to log in instead. */
    public String linkFor(String page, boolean terminal) {
        return terminal
                ? link(page)
                : url() + "/" + page + " (to log in, first open the link that `replayd dashboard` prints)";
    }

    private String url() {
        return setting("REPLAYD_URL", console.home().url()).replaceFirst("/+$", "");
    }

    private Token token() {
        return new Token(setting("REPLAYD_TOKEN", console.home().token()));
    }

    private String setting(String variable, Path file) {
        String named = console.environment().getOrDefault(variable, "").strip();
        if (named.isEmpty() && !Files.exists(file)) {
            throw new NoDaemon("no daemon is running for " + console.home().root()
                    + "; start one with `replayd serve --config LAB.yml`, or set REPLAYD_URL and REPLAYD_TOKEN");
        }
        return named.isEmpty() ? UserFiles.text(file).strip() : named;
    }

    private InputStream send(String path, @Nullable RequestBody body) {
        String url = url();
        if (!url.matches("https?://[^\\s]+")) {
            throw new Refusal("REPLAYD_URL must look like http://127.0.0.1:8140; found " + url);
        }
        try {
            HttpURLConnection connection =
                    (HttpURLConnection) URI.create(url + path).toURL().openConnection();
            connection.setConnectTimeout(CONNECT_MILLIS);
            connection.setReadTimeout(READ_MILLIS);
            connection.setRequestProperty("Authorization", token().header());
            connection.setRequestProperty("Accept", "application/json, */*");
            if (body != null) {
                body.writeTo(connection);
            }
            int status = connection.getResponseCode();
            if (status < 300) {
                return connection.getInputStream();
            }
            throw problem(url, status, connection.getErrorStream());
        } catch (IOException | IllegalArgumentException e) {
            String why =
                    e instanceof IOException ? String.valueOf(e.getMessage()) : "the URL or the token is malformed";
            throw new NoDaemon(
                    "no daemon answers at " + url + " (" + why + "); start one with `replayd serve --config LAB.yml`");
        }
    }

    private static RuntimeException problem(String url, int status, @Nullable InputStream body) {
        if (status == HttpURLConnection.HTTP_UNAUTHORIZED) {
            return new Refusal(
                    url + " refused our token; REPLAYD_TOKEN must be the content of the daemon's $REPLAYD_HOME/token");
        }
        JsonNode problem = problemDetail(body);
        String detail = problem.path("detail").stringValueOpt().orElse(url + " answered " + status);
        if (status == HttpURLConnection.HTTP_NOT_FOUND) {
            return new NotFound(detail);
        }
        return status < 500 || problem.path("title").asString("").equals(ProblemTitles.DAMAGED)
                ? new Refusal(detail)
                : new UncheckedIOException(detail, new IOException("HTTP " + status));
    }

    private static JsonNode problemDetail(@Nullable InputStream body) {
        try {
            return body == null ? Json.MAPPER.missingNode() : Json.MAPPER.readTree(body);
        } catch (JacksonException notOurs) {
            return Json.MAPPER.missingNode();
        }
    }

    private <T> T parse(InputStream body, Class<T> type) {
        try {
            return Json.MAPPER.readValue(body, type);
        } catch (JacksonException e) {
            throw new NoDaemon("the answer from " + url() + " was cut short, or is not replayd's");
        }
    }
}
