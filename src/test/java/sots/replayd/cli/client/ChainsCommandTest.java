package sots.replayd.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import sots.replayd.Cli;
import sots.replayd.api.ChainSummary;
import sots.replayd.chain.Zips;
import sots.replayd.cli.Main;
import sots.replayd.cli.common.Console;
import sots.replayd.store.Json;

/** The command against a stand-in for the daemon, which has the chain "main". */
@Tag("lab")
class ChainsCommandTest {
    private static final ChainSummary MAIN = new ChainSummary("main", 1, 51, 50, "b17", "hooks=trace", true, null);
    private static final byte[] ZIP = Zips.pack(Map.of("chain.json", new byte[100]));

    private final List<String> removed = new CopyOnWriteArrayList<>();

    @TempDir
    Path folder;

    private HttpServer server;

    @BeforeEach
    void start() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext(
                "/api/chains",
                exchange -> answer(exchange, Json.line(List.of(MAIN)).getBytes(UTF_8)));
        server.createContext("/api/chains/main/remove", exchange -> {
            removed.add(exchange.getRequestMethod());
            exchange.sendResponseHeaders(204, -1);
            exchange.close();
        });
        server.start();
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    private static void answer(HttpExchange exchange, byte[] body) throws IOException {
        exchange.sendResponseHeaders(200, 0);
        exchange.getResponseBody().write(body);
        exchange.close();
    }

    private Map<String, String> environment() {
        return Map.of(
                "REPLAYD_HOME",
                folder.toString(),
                "REPLAYD_URL",
                "http://127.0.0.1:" + server.getAddress().getPort(),
                "REPLAYD_TOKEN",
                "token");
    }

    private Cli typing(String typed, boolean terminal, String... words) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        Console console = new Console(
                environment(),
                new ByteArrayInputStream(typed.getBytes(UTF_8)),
                new PrintWriter(out),
                new PrintWriter(err),
                terminal);
        return new Cli(Main.run(console, words), out.toString(), err.toString());
    }

    @ParameterizedTest
    @ValueSource(strings = {"y\n", " YES \r\n"})
    void aYesRemovesAndTheQuestionStaysOutOfTheJson(String typed) {
        Cli result = typing(typed, true, "chains", "remove", "main", "--json");
        assertThat(result.exit()).isZero();
        assertThat(result.err()).contains("Remove the chain main", "50 turns", "[y/N]");
        assertThat(result.json().path("removed").asString()).isEqualTo("main");
        assertThat(removed).containsExactly("POST");
    }

    @ParameterizedTest
    @ValueSource(strings = {"n\n", "\n", "", "yesterday\n", "\ny\n"})
    void anyOtherAnswerRemovesNothing(String typed) {
        typing(typed, true, "chains", "remove", "main").assertRefused("main was not removed");
        assertThat(removed).isEmpty();
    }

    @Test
    void withNoTerminalOnlyTheOptionRemoves() {
        typing("y\n", false, "chains", "remove", "main").assertRefused("no terminal", "--yes");
        assertThat(removed).isEmpty();
        assertThat(typing("", false, "chains", "remove", "main", "--yes")).isEqualTo(new Cli(0, "removed main\n", ""));
        assertThat(removed).hasSize(1);
    }

    @Test
    void theOptionSkipsTheQuestionOnATerminal() {
        assertThat(typing("n\n", true, "chains", "--yes", "remove", "main"))
                .isEqualTo(new Cli(0, "removed main\n", ""));
    }

    @Test
    void nobodyIsAskedAboutAChainThatIsNotThere() {
        Cli result = typing("y\n", true, "chains", "remove", "nope");
        result.assertRefused("no chain named nope");
        assertThat(result.err()).doesNotContain("[y/N]");
    }

    @Test
    void anExportThatEndsEarlyLeavesNoFile() {
        server.createContext(
                "/api/chains/main/export.zip", exchange -> answer(exchange, Arrays.copyOf(ZIP, ZIP.length - 1)));
        Cli result = Cli.run(environment(), "chains", "export", "main", folder.resolve("main.zip"));
        assertThat(result.exit()).isEqualTo(3);
        assertThat(result.err()).contains("cut short", "main.zip was not written");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aFileThatAppearsDuringAnExportIsKept() {
        Path file = folder.resolve("main.zip");
        server.createContext("/api/chains/main/export.zip", exchange -> {
            Files.writeString(file, "mine");
            answer(exchange, ZIP);
        });
        Cli.run(environment(), "chains", "export", "main", file).assertRefused("main.zip exists");
        assertThat(file).hasContent("mine");
        assertThat(folder.toFile().list()).containsOnly("main.zip");
    }
}
