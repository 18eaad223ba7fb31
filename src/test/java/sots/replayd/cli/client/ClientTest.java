package sots.replayd.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import sots.replayd.cli.common.Console;

/** The client against a server that reads each request and hangs up without an answer. */
@Tag("lab")
class ClientTest {
    private final List<String> bodies = new CopyOnWriteArrayList<>();

    @TempDir
    Path folder;

    private HttpServer server;

    @BeforeEach
    void start() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            bodies.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            exchange.close();
        });
        server.start();
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    @Test
    void aPostIsNotSentAgainWhenTheConnectionDrops() {
        post(new Form());
        assertThat(bodies).hasSize(1);
    }

    @Test
    void aFormCarriesItsFilesAndItsTextInUtf8AndLeavesOutNulls() throws IOException {
        post(new Form()
                .field("label", "Zoë 艦隊")
                .field("absent", null)
                .file("absent", null)
                .file("cfg", Files.writeString(folder.resolve("a \"b\" 5%.cfg"), "hooks=off")));
        assertThat(bodies)
                .singleElement()
                .asString()
                .contains("\r\n\r\nZoë 艦隊\r\n", "filename=\"a _b_ 5%.cfg\"", "\r\n\r\nhooks=off\r\n")
                .doesNotContain("absent");
    }

    private void post(Form form) {
        Map<String, String> environment = Map.of(
                "REPLAYD_HOME",
                folder.toString(),
                "REPLAYD_URL",
                "http://127.0.0.1:" + server.getAddress().getPort(),
                "REPLAYD_TOKEN",
                "token");
        PrintWriter unread = new PrintWriter(Writer.nullWriter());
        Client client = new Client(new Console(environment, unread, unread, false));
        assertThatThrownBy(() -> client.post("/api/verify", form, String.class)).isInstanceOf(Client.NoDaemon.class);
    }
}
