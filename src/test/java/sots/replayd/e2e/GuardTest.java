package sots.replayd.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import sots.replayd.Cli;
import sots.replayd.LabTest;
import sots.replayd.Samples;
import sots.replayd.TestLab;
import sots.replayd.api.ApiLimits;
import sots.replayd.api.RunView;
import sots.replayd.plan.Verdict;
import sots.replayd.run.RunFolder;
import sots.replayd.store.Json;
import sots.replayd.store.NotFound;

@LabTest
class GuardTest {
    @TempDir
    Path folder;

    private static HttpRequest.Builder bare(TestLab lab, String path) {
        return HttpRequest.newBuilder(URI.create(lab.url() + path));
    }

    private static int status(HttpRequest.Builder request) throws Exception {
        return TestLab.send(request).statusCode();
    }

    private static HttpRequest.Builder post(HttpRequest.Builder request) {
        return request.POST(HttpRequest.BodyPublishers.noBody());
    }

    @Test
    void everythingButHealthNeedsTheToken() throws Exception {
        try (TestLab lab = TestLab.start(folder)) {
            List<String> paths = new ArrayList<>(List.of(
                    "/",
                    "/main.js",
                    "/login",
                    "/login?key=x",
                    "/error",
                    "/nothing",
                    "/v3/api-docs",
                    "/actuator",
                    "/actuator/prometheus"));
            paths.addAll(Json.MAPPER
                    .readTree(TestLab.send(lab.request("/v3/api-docs")).body())
                    .path("paths")
                    .propertyNames());
            assertThat(paths).hasSizeGreaterThan(30);
            for (String template : paths) {
                String path = template.replaceAll("\\{[^}]*}", "1");
                assertThat(List.of(
                                status(bare(lab, path)),
                                status(post(bare(lab, path))),
                                status(bare(lab, path).header("Authorization", "Bearer wrong"))))
                        .as(path)
                        .containsOnly(401);
            }
            assertThat(status(bare(lab, "/actuator/health"))).isEqualTo(200);
            assertThat(lab.url()).startsWith("http://127.0.0.1:");
            for (Path secret : List.of(lab.home.url(), lab.home.token())) {
                assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(secret)))
                        .isEqualTo("rw-------");
            }
            Cli.run(Map.of("REPLAYD_URL", lab.url(), "REPLAYD_TOKEN", "wrong"), "verify", "main", "--shim", lab.dll())
                    .assertRefused("refused our token");
        }
    }

    @Test
    void theCookieAloneCanReadButNotChange() throws Exception {
        try (TestLab lab = TestLab.start(folder)) {
            String set = TestLab.send(HttpRequest.newBuilder(
                            URI.create(lab.cli("dashboard").out().strip())))
                    .headers()
                    .firstValue("Set-Cookie")
                    .orElseThrow();
            assertThat(set).contains("HttpOnly", "SameSite=Strict").doesNotContain(lab.home.secret());
            String cookie = set.replaceFirst(";.*", "");
            assertThat(status(bare(lab, "/api/status").header("Cookie", cookie)))
                    .isEqualTo(200);
            assertThat(status(post(bare(lab, "/api/release").header("Cookie", cookie))))
                    .isEqualTo(401);
            assertThat(status(post(
                            bare(lab, "/api/release").header("Cookie", cookie).header("X-Replayd", "1"))))
                    .isEqualTo(200);
        }
    }

    @Test
    void noNameLeadsOutOfItsFolderOrIntoAShell() throws Exception {
        try (TestLab lab = TestLab.start(folder)) {
            Map<String, String> before = lab.guestFiles();
            Path dll = lab.file("a\" & del *; $(x).dll", Files.readAllBytes(lab.dll()));
            RunView run = lab.verify(
                    Verdict.MATCH, dll, "hooks=replace", "--turns", "2..2", "--label", "\" & taskkill /F; $(x) %PATH%");
            assertThat(lab.guestFiles()).isEqualTo(before);

            String files = "/api/runs/" + run.id() + "/files/";
            assertThat(status(lab.request(files + "report.json"))).isEqualTo(200);
            for (String path : List.of(
                    files + "../../token",
                    files + "%2e%2e/%2e%2e/token",
                    files + "..%2f..%2ftoken",
                    files + lab.home.token(),
                    "/api/chains/..%2fscreens",
                    "/api/chains/.x")) {
                HttpResponse<String> response = TestLab.send(lab.request(path));
                assertThat(response.statusCode()).as(path).isBetween(400, 404);
                assertThat(response.body()).doesNotContain(lab.home.secret());
            }
            assertThatThrownBy(() -> new RunFolder(1, lab.home.runs().resolve("1")).file("../../token"))
                    .isInstanceOf(NotFound.class);
            lab.cli("record", "../x", "--seed", Samples.path("turn1.sav"), "--turns", 1)
                    .assertRefused("a chain name");
            lab.cli("verify", "main", "--label", "two\nlines").assertRefused("one line");
            lab.cli("sweep", Samples.path("turn1.sav"), "--set", "a=1,2\nhooks=off")
                    .assertRefused("one line");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "..\\x.jsonl",
                "binkw32.dll",
                "SavedGames\\t.jsonl",
                "replayd-lease\\journal.jsonl",
                "C:\\SOTS\\Sword of the Stars.exe",
                "a|b"
            })
    void aTracePathThatWouldSpoilTheRunIsRefusedBeforeTheVmIsTouched(String path) {
        try (TestLab lab = TestLab.start(folder)) {
            lab.cli("verify", "main", "--shim-cfg", lab.file("shim.cfg", "hooks=replace\ntrace.path=" + path))
                    .assertRefused("trace.path");
        }
    }

    @Test
    void aMistypedFieldIsRefusedAndNotTakenForTheChainsOwnBuild() throws Exception {
        try (TestLab lab = TestLab.start(folder)) {
            HttpResponse<String> response = TestLab.send(
                    lab.request("/api/chains/main/verify")
                            .header("Content-Type", "multipart/form-data; boundary=b")
                            .POST(
                                    HttpRequest.BodyPublishers.ofString(
                                            "--b\r\nContent-Disposition: form-data; name=\"dll\"; filename=\"../x\"\r\n\r\nMZ\r\n--b--\r\n")));
            assertThat(response.statusCode()).isEqualTo(400);
            assertThat(response.headers().firstValue("Content-Type")).contains("application/problem+json");
            assertThat(response.body()).contains("unknown field [dll]");
            assertThat(status(lab.request("/api/chains/main/verify")
                            .header("Content-Type", "application/json")
                            .POST(HttpRequest.BodyPublishers.ofString("{\"turns\": \"2..2\"}"))))
                    .isEqualTo(400);
        }
    }

    @Test
    void uploadsAndTheQueueHaveLimitsAndRunsComeInPages() throws Exception {
        try (TestLab lab = TestLab.start(folder)) {
            byte[] tooLarge = new byte[(ApiLimits.UPLOAD_MEGABYTES << 20) + 1];
            lab.cli("verify", "main", "--shim", lab.file("large.dll", tooLarge)).assertRefused("limit of 64 MB");
            HttpResponse<String> response = TestLab.send(lab.request("/api/chains/main/verify")
                    .header("Content-Type", "multipart/form-data; boundary=b")
                    .POST(HttpRequest.BodyPublishers.ofByteArrays(List.of(
                            "--b\r\nContent-Disposition: form-data; name=\"shim\"; filename=\"x\"\r\n\r\n"
                                    .getBytes(UTF_8),
                            tooLarge,
                            "\r\n--b--\r\n".getBytes(UTF_8)))));
            assertThat(response.statusCode()).isEqualTo(413);
            assertThat(response.body()).contains("limit of 64 MB");

            lab.cli("hold");
            for (int i = 0; i < 100; i++) {
                assertThat(status(post(lab.request("/api/chains/main/verify")))).isEqualTo(202);
            }
            lab.cli("verify", "main").assertRefused("limit of 100 runs");
            assertThat(Json.MAPPER
                            .readTree(TestLab.send(lab.request("/api/runs?before=51&limit=3"))
                                    .body())
                            .valueStream()
                            .map(run -> run.path("id").asInt()))
                    .containsExactly(50, 49, 48);
        }
    }
}
