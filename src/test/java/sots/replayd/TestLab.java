package sots.replayd;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import sots.replayd.api.RunView;
import sots.replayd.chain.Chain;
import sots.replayd.chain.Chains;
import sots.replayd.plan.Verdict;
import sots.replayd.save.SaveReader;
import sots.replayd.server.Daemon;
import sots.replayd.sim.SimLab;
import sots.replayd.sim.SimSettings;
import sots.replayd.sim.SimVm;
import sots.replayd.store.AtomicFiles;
import sots.replayd.store.Home;
import sots.replayd.store.Json;
import sots.replayd.store.Sha;
import sots.replayd.store.UserFiles;
import sots.replayd.waiting.Look;
import sots.replayd.waiting.Waiter;
import tools.jackson.databind.JsonNode;

/** A simulated lab and a daemon, used as a user would use them. */
public final class TestLab implements AutoCloseable {
    public static final String LEAF = "/Sim/players/Player[32 \"Fane Lao\"]/Maint";
    public static final String MOVE = "Fleet::Move";
    public static final String RESEARCH = "TechTree::ProcessResearch";
    /** The chain "main" of a prepared lab has the entries 1 to this. */
    public static final int LAST_TURN = 5;

    private static final Object STARTING = new Object();
    private static final HttpClient HTTP = HttpClient.newHttpClient();
    private static Path prepared;

    public final Path folder;
    public final Home home;
    public final SimLab sim;
    private Daemon daemon;

    private TestLab(Path folder, SimSettings settings) {
        this.folder = folder;
        home = new Home(folder.resolve("home"));
        sim = SimLab.start(folder.resolve("lab"), settings);
    }

    /** Neither calibrated nor served. */
    public static TestLab bare(Path folder, SimSettings settings) {
        return new TestLab(folder, settings);
    }

    /** Calibrated, with the chain "main", and not yet served. */
    public static TestLab prepared(Path folder, SimSettings settings) {
        TestLab lab = bare(folder, settings);
        copy(preparedHome().resolve("screens"), lab.home.screens());
        copy(preparedHome().resolve("chains"), lab.home.chains());
        return lab;
    }

    public static TestLab start(Path folder, SimSettings settings) {
        return prepared(folder, settings).serve();
    }

    public static TestLab start(Path folder) {
        return start(folder, SimSettings.defaults());
    }

    private static synchronized Path preparedHome() {
        if (prepared == null) {
            Path folder = Path.of(
                            "target", "prepared-lab-" + ProcessHandle.current().pid())
                    .toAbsolutePath();
            AtomicFiles.deleteTree(folder);
            Runtime.getRuntime().addShutdownHook(new Thread(() -> AtomicFiles.deleteTree(folder)));
            try (TestLab lab = bare(folder, SimSettings.defaults()).serve()) {
                lab.calibrate(Verdict.CALIBRATED);
                lab.record(Verdict.RECORDED, "main", LAST_TURN - 1);
                prepared = lab.home.root();
            }
        }
        return prepared;
    }

    public TestLab serve() {
        // Spring sets up logging, which is global, as it starts.
        synchronized (STARTING) {
            System.setProperty("replayd.log", "ERROR");
            daemon = Daemon.start(home, sim.config(), "127.0.0.1", 0);
        }
        return this;
    }

    public void stopDaemon() {
        if (daemon != null) {
            daemon.close();
        }
    }

    /** Edits lab.yml, before {@link #serve}. */
    public TestLab configure(UnaryOperator<String> edit) {
        AtomicFiles.write(sim.config(), edit.apply(UserFiles.text(sim.config())).getBytes(UTF_8));
        return this;
    }

    public SimVm vm() {
        return sim.vm(140);
    }

    public Path game(String name) {
        return vm().disk().resolve("SOTS").resolve(name);
    }

    public Cli cli(Object... words) {
        return Cli.run(Map.of("REPLAYD_HOME", home.root().toString()), words);
    }

    /** Runs a command that starts a run, and asserts its verdict and its exit code. */
    public RunView run(Verdict expected, Object... words) {
        Cli result = cli(Stream.concat(Stream.of(words), Stream.of("--json")).toArray());
        assertThat(result.out()).as(result.err()).isNotEmpty();
        RunView report = Json.MAPPER.readValue(result.out(), RunView.class);
        assertThat(report.verdict()).as("%s%n%s", report.reason(), result.err()).isEqualTo(expected);
        assertThat(result.exit()).isEqualTo(expected.exitCode());
        return report;
    }

    public RunView calibrate(Verdict expected) {
        return run(expected, "calibrate", "--unattended", "--seed", Samples.path("turn1.sav"));
    }

    public RunView record(Verdict expected, String chain, int turns, Object... more) {
        return run(
                expected,
                Stream.concat(
                                Stream.of("record", chain, "--seed", Samples.path("turn1.sav"), "--turns", turns),
                                Stream.of(more))
                        .toArray());
    }

    public RunView verify(Verdict expected, Path dll, String cfg, Object... more) {
        return run(
                expected,
                Stream.concat(
                                Stream.of("verify", "main", "--shim", dll, "--shim-cfg", file("shim.cfg", cfg)),
                                Stream.of(more))
                        .toArray());
    }

    public int detach(Object... words) {
        Cli result = cli(
                Stream.concat(Stream.of(words), Stream.of("--detach", "--json")).toArray());
        assertThat(result.exit()).as(result.err()).isZero();
        return result.json().path("id").asInt();
    }

    public RunView report(int run) {
        return Json.MAPPER.readValue(cli("status", run, "--json").out(), RunView.class);
    }

    public RunView await(int run, Predicate<RunView> condition) {
        return new Waiter(Duration.ofMillis(10)).until("run " + run, Duration.ofMinutes(3), () -> {
            RunView report = report(run);
            return condition.test(report) ? Look.met(report) : Look.notYet(report.toString());
        });
    }

    public RunView awaitDone(int run) {
        return await(run, report -> report.state() == RunView.State.DONE);
    }

    public static void await(String what, BooleanSupplier condition) {
        new Waiter(Duration.ofMillis(5))
                .until(what, Duration.ofMinutes(2), () -> Look.when(condition.getAsBoolean(), "it did not happen"));
    }

    public Chain chain(String name) {
        return new Chains(home.chains(), SaveReader.standard()).existing(name).readChecked();
    }

    public List<String> roots(String chain) {
        return chain(chain).turns().stream()
                .map(entry -> entry.root().toString())
                .toList();
    }

    public Path file(String name, String content) {
        return file(name, content.getBytes(UTF_8));
    }

    public Path file(String name, byte[] content) {
        Path file = folder.resolve(name);
        AtomicFiles.write(file, content);
        return file;
    }

    public Path dll(Object... bugs) {
        return dll(List.of(RESEARCH, MOVE), bugs);
    }

    public Path dll(List<String> hooks, Object... bugs) {
        return file(
                "test.dll",
                Json.line(new TreeMap<>(Map.of(
                        "build", "b17", "hooks", hooks, "idle", List.of("Combat::Resolve"), "bugs", List.of(bugs)))));
    }

    public static Map<String, Object> bug(int turn, String... hooks) {
        return Map.of("hooks", List.of(hooks), "turn", turn, "path", LEAF, "add", 1);
    }

    /** Every file and folder of a guest, with its content's hash. */
    public Map<String, String> guestFiles() {
        return guestFiles(140);
    }

    public Map<String, String> guestFiles(int vm) {
        Path disk = sim.vm(vm).disk();
        try (Stream<Path> tree = Files.walk(disk)) {
            return tree.collect(Collectors.toMap(
                    path -> disk.relativize(path).toString(),
                    path -> Files.isDirectory(path)
                            ? "folder"
                            : Sha.of(UserFiles.read(path, 1 << 26)).brief()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public String url() {
        return UserFiles.text(home.url()).strip();
    }

    public HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create(url() + path)).header("Authorization", "Bearer " + home.secret());
    }

    public static HttpResponse<String> send(HttpRequest.Builder request) throws IOException, InterruptedException {
        return HttpClient.newHttpClient().send(request.build(), HttpResponse.BodyHandlers.ofString());
    }

    public JsonNode get(String path) {
        return Json.MAPPER.readTree(call(request(path), 200, 204));
    }

    /** Posts fields that are given as NAME=VALUE, and asserts that they are accepted. */
    public void post(String path, String... fields) {
        call(form(path, fields), 200, 202, 204);
    }

    /** The same for a request that must be refused. Returns why. */
    public String refusal(String path, String... fields) {
        return Json.MAPPER
                .readTree(call(form(path, fields), 400, 404))
                .path("detail")
                .asString();
    }

    private HttpRequest.Builder form(String path, String... fields) {
        return request(path)
                .header("Content-Type", "application/x-www-form-urlencoded")
                .POST(HttpRequest.BodyPublishers.ofString(String.join("&", fields)));
    }

    private static String call(HttpRequest.Builder request, int... statuses) {
        HttpResponse<String> response = HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join();
        assertThat(statuses).as(response.body()).contains(response.statusCode());
        return response.body();
    }

    public static void copy(Path from, Path to) {
        try (Stream<Path> tree = Files.walk(from)) {
            for (Path file : tree.filter(Files::isRegularFile).toList()) {
                Path target = to.resolve(from.relativize(file));
                Files.createDirectories(target.getParent());
                Files.copy(file, target);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        stopDaemon();
        sim.close();
    }
}
