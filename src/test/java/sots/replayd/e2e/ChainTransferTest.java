package sots.replayd.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import sots.replayd.Cli;
import sots.replayd.LabTest;
import sots.replayd.TestLab;
import sots.replayd.api.RunView;
import sots.replayd.chain.Chain;
import sots.replayd.chain.ChainFile;
import sots.replayd.chain.Chains;
import sots.replayd.plan.Verdict;
import sots.replayd.save.SaveReader;
import sots.replayd.sim.SimSettings;
import sots.replayd.store.Json;

/** Export and import through the daemon. ChainZipTest has what a zip may hold. */
@LabTest
class ChainTransferTest {
    @TempDir
    Path folder;

    private static HttpResponse<String> post(TestLab lab, String name, String type, byte[] body) throws Exception {
        return TestLab.send(lab.request("/api/chains/" + name + "/import")
                .header("Content-Type", type)
                .POST(HttpRequest.BodyPublishers.ofByteArray(body)));
    }

    @Test
    void anImportedChainVerifiesAndLearnsAgainAllThatTheFirstKnew() {
        try (TestLab lab = TestLab.start(folder)) {
            Path zip = folder.resolve("main.zip");
            assertThat(lab.cli("chains", "export", "main", zip, "--json")
                            .json()
                            .path("bytes")
                            .asLong())
                    .isEqualTo(zip.toFile().length());
            assertThat(lab.cli("chains", "import", zip, "export").out())
                    .contains("imported export  4 turns (1 to 5)", "replayd verify export");
            assertThat(lab.cli("chains", "export").out())
                    .contains("turn 5  " + lab.roots("main").getLast());
            assertThat(lab.chain("export").shimHooks()).isEmpty();

            lab.run(Verdict.MATCH, "verify", "export");
            lab.run(Verdict.MATCH, "verify", "main");
            assertThat(lab.chain("export")).isEqualTo(lab.chain("main"));
        }
    }

    @Test
    void exportsDuringARecordingAreEachAWholeChain() {
        try (TestLab lab = TestLab.start(folder)) {
            int run = lab.detach("record", "main", "--extend", "--turns", 3);
            int copies = 0;
            for (boolean done = false; !done; copies++) {
                int seen = lab.roots("main").size();
                Path zip = folder.resolve(copies + ".zip");
                assertThat(lab.cli("chains", "export", "main", zip).exit()).isZero();
                assertThat(lab.cli("chains", "import", zip, "copy" + copies).exit())
                        .isZero();
                done = lab.await(
                                        run,
                                        report -> report.state() == RunView.State.DONE
                                                || lab.roots("main").size() > seen)
                                .state()
                        == RunView.State.DONE;
            }
            List<String> all = lab.roots("main");
            assertThat(all).hasSize(TestLab.LAST_TURN + 3);
            for (int i = 0; i < copies; i++) {
                assertThat(all).startsWith(lab.roots("copy" + i).toArray(String[]::new));
            }
        }
    }

    @Test
    void refusalsSayWhyAndLeaveEveryFileAlone() throws IOException {
        try (TestLab lab = TestLab.start(folder)) {
            Path out = Files.createDirectory(folder.resolve("out"));
            Path notes = lab.file("out/notes.zip", "mine");
            lab.cli("chains", "export", "main", notes).assertRefused("notes.zip exists");
            lab.cli("chains", "export", "nope", out.resolve("a.zip")).assertRefused("no chain named nope");
            lab.cli("chains", "export", "main", out.resolve("no/a.zip")).assertRefused("not a folder");
            lab.cli("chains", "import", notes, "main").assertRefused("the chain main exists");
            lab.cli("chains", "import", notes, "copy").assertRefused("notes.zip: this is not a zip");
            lab.cli("chains", "import", out, "copy").assertRefused("is a folder");
            lab.cli("chains", "import", out.resolve("a.zip"), "copy").assertRefused("no such file");
            lab.cli("chains", "import", notes, "../copy").assertRefused("a chain name");
            lab.cli("chains", "import").assertRefused("no chain named import", "chains import FILE.zip NAME");
            lab.cli("chains", "export", "main").assertRefused("chains export CHAIN FILE.zip");
            lab.cli("chains", "exprot", "main", notes).assertRefused("export, import, rename, remove");

            Files.writeString(
                    lab.home
                            .chains()
                            .resolve("main/chain.files/"
                                    + lab.chain("main").last().save()),
                    "rot");
            lab.cli("chains", "export", "main", out.resolve("a.zip")).assertRefused("damaged");
            assertThat(out.toFile().list()).containsOnly("notes.zip");
            assertThat(notes).hasContent("mine");
            assertThat(lab.home.chains().toFile().list()).containsOnly("main");
        }
    }

    @Test
    void restTakesTheZipAsItsBody() throws Exception {
        try (TestLab lab = TestLab.start(folder);
                HttpClient http = HttpClient.newHttpClient()) {
            HttpResponse<byte[]> zip = http.send(
                    lab.request("/api/chains/main/export.zip").build(), HttpResponse.BodyHandlers.ofByteArray());
            assertThat(zip.headers().firstValue("Content-Type")).hasValue("application/zip");
            assertThat(zip.headers().firstValue("Content-Disposition")).hasValue("attachment; filename=\"main.zip\"");

            HttpResponse<String> made = post(lab, "copy", "application/zip", zip.body());
            assertThat(made.statusCode()).isEqualTo(201);
            assertThat(Json.MAPPER.readTree(made.body()))
                    .isEqualTo(lab.get("/api/chains").get(0));
            assertThat(post(lab, "other", "text/plain", new byte[1]).statusCode())
                    .isEqualTo(415);
            // Far more than the web server would skip by itself.
            HttpResponse<String> taken = post(lab, "copy", "application/zip", new byte[30 << 20]);
            assertThat(taken.statusCode()).isEqualTo(400);
            assertThat(taken.body()).contains("the chain copy exists");
            assertThat(lab.get("/v3/api-docs")
                            .path("paths")
                            .path("/api/chains/{name}/import")
                            .toString())
                    .contains("application/zip", "binary", "201");
        }
    }

    @Test
    void aChainThatGoesDuringItsExportBreaksTheDownload() throws Exception {
        try (TestLab lab = TestLab.start(folder);
                HttpClient http = HttpClient.newHttpClient()) {
            // A DLL that no socket's buffer can hold keeps the daemon from reaching the saves.
            byte[] dll = new byte[24 << 20];
            new Random(1).nextBytes(dll);
            ChainFile file = new Chains(lab.home.chains(), SaveReader.standard()).existing("main");
            Chain chain = file.read();
            Chain.Origin old = chain.origin();
            file.write(Chain.of(
                    chain.policy(),
                    chain.reader(),
                    new Chain.Origin(file.files().put(dll), old.buildId(), old.cfg(), old.exe(), old.recipe()),
                    chain.turns()));
            try (InputStream body = http.send(
                            lab.request("/api/chains/main/export.zip").build(),
                            HttpResponse.BodyHandlers.ofInputStream())
                    .body()) {
                Files.move(lab.home.chains().resolve("main"), lab.home.chains().resolve("gone"));
                assertThatThrownBy(body::readAllBytes).isInstanceOf(IOException.class);
            }
        }
    }

    @Test
    void whatAKilledImportLeftIsNeverListedAndIsRemovedAtTheStart() {
        try (TestLab lab = TestLab.prepared(folder, SimSettings.defaults())) {
            Path chains = lab.home.chains();
            TestLab.copy(chains.resolve("main"), chains.resolve(".import-1/chain"));
            assertThat(new Chains(chains, SaveReader.standard()).names()).containsOnly("main");
            lab.serve();
            assertThat(chains.toFile().list()).containsOnly("main");
            Cli listed = lab.cli("chains");
            assertThat(listed.out()).startsWith("main  4 turns").hasLineCount(1);
        }
    }
}
