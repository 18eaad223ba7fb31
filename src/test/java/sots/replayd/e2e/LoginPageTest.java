package sots.replayd.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import sots.replayd.Browser;
import sots.replayd.LabTest;
import sots.replayd.TestLab;

@LabTest
class LoginPageTest {

    @TempDir
    Path folder;

    @Test
    void aBrowserWithNoLoginIsToldHowToLogIn() throws Exception {
        try (TestLab lab = TestLab.start(folder);
                Browser browser = Browser.loggedOut(lab)) {
            for (String path : List.of("/#/runs/1", "/login?key=stale", "/api/status")) {
                browser.driver.get(lab.url() + path);
                assertThat(browser.text())
                        .contains("not logged in", "replayd dashboard")
                        .doesNotContain("{");
            }
            browser.screenshot("login");

            assertThat(TestLab.send(lab.request("/api/status").setHeader("Authorization", "Bearer wrong"))
                            .body())
                    .contains("\"status\":401");
        }
    }

    @Test
    void linksWorkFromAnotherSiteButItsFormsDoNot() throws IOException {
        try (TestLab lab = TestLab.start(folder);
                Browser browser = Browser.loggedOut(lab)) {
            HttpServer chat = serve("""
                    <a href="%s#/chains/main">Log in</a> <a href="%s/#/setup">A page</a>
                    <form method="post" action="%2$s/api/hold?name=intruder"><button>Hold</button></form>
                    """.formatted(lab.cli("dashboard").out().strip(), lab.url()));
            // To a browser, localhost and 127.0.0.1 are two sites.
            String otherSite = "http://localhost:" + chat.getAddress().getPort();
            try {
                browser.driver.get(otherSite);
                browser.press("Log in");
                browser.awaitText("Chain main");
                assertThat(browser.driver.getCurrentUrl()).isEqualTo(lab.url() + "/#/chains/main");

                browser.driver.get(otherSite);
                browser.press("A page");
                browser.awaitText("Check the lab");

                browser.driver.get(otherSite);
                browser.press("Hold");
                browser.awaitText("VM 140 idle");
                assertThat(lab.get("/api/status").at("/vms/0/holder").isNull()).isTrue();
            } finally {
                chat.stop(0);
            }
        }
    }

    private static HttpServer serve(String page) throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            try (exchange) {
                exchange.getResponseHeaders().set("Content-Type", "text/html");
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody().write(page.getBytes(UTF_8));
            }
        });
        server.start();
        return server;
    }
}
