package sots.replayd.bench;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static sots.replayd.bench.Timing.REPLAYD;
import static sots.replayd.bench.Timing.command;
import static sots.replayd.bench.Timing.median;
import static sots.replayd.bench.Timing.millis;
import static sots.replayd.bench.Timing.print;

import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import sots.replayd.Browser;
import sots.replayd.Launched;
import sots.replayd.Samples;
import sots.replayd.TestLab;
import sots.replayd.Tools;
import sots.replayd.api.AttemptView;
import sots.replayd.plan.Verdict;
import sots.replayd.sim.Fault;
import sots.replayd.sim.SimSettings;
import sots.replayd.store.AtomicFiles;
import sots.replayd.store.Json;
import sots.replayd.waiting.Stopwatch;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Times the real {@code ./replayd}: the daemon's footprint, each client, endpoint and page, small and large. */
public final class InterfaceBenchmark {
    private static final int LONG_CHAIN = 500;
    private static final int PAST_RUNS = 5000;

    private final TestLab lab;
    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private InterfaceBenchmark(TestLab lab) {
        this.lab = lab;
    }

    public static void main(String[] arguments) throws Exception {
        Tools.run(REPLAYD.getFirst(), "--version");
        Path folder = Files.createTempDirectory("replayd-interfaces");
        try (TestLab lab = TestLab.prepared(folder, SimSettings.defaults())) {
            InterfaceBenchmark benchmark = new InterfaceBenchmark(lab);
            int verify = benchmark.longRuns();
            benchmark.manyRuns(verify);
            benchmark.stops();
        }
        try (TestLab lab = TestLab.prepared(
                folder.resolve("real-time"), SimSettings.defaults().withSpeed(1))) {
            new InterfaceBenchmark(lab.configure(OverheadBenchmark.DEFAULTS)).inRealTime();
        }
        AtomicFiles.deleteTree(folder);
        System.exit(0);
    }

    private int longRuns() throws Exception {
        try (Launched daemon = started("an empty home")) {
            Thread.sleep(5000);
            Duration before = cpu(daemon);
            Thread.sleep(20_000);
            print("idle daemon, % of a core", cpu(daemon).minus(before).toMillis() / 200.0);
            int run = lab.detach("record", "long", "--seed", Samples.path("turn1.sav"), "--turns", LONG_CHAIN);
            for (int turns : new int[] {50, 250, LONG_CHAIN - 5}) {
                while (brief(run).path("turnsDone").asInt() < turns) {
                    Thread.sleep(250);
                }
                footprint(daemon, "recording, turn " + turns);
            }
            lab.awaitDone(run);
            List<AttemptView> attempts =
                    List.of(Json.MAPPER.readValue(get("/api/runs/" + run + "/attempts"), AttemptView[].class));
            for (int from : new int[] {25, LONG_CHAIN - 50}) {
                print(
                        "ms a turn, 50 turns from turn " + from,
                        Duration.between(
                                                attempts.get(from).started(),
                                                attempts.get(from + 50).started())
                                        .toMillis()
                                / 50.0);
            }
            print("screendumps left", lab.folder.resolve("lab/dumps").toFile().list().length);
            Stopwatch accept = new Stopwatch();
            int verify = lab.detach("verify", "long");
            print(
                    "ms to check and accept a verify of 500 turns",
                    accept.elapsed().toNanos() / 1e6);
            lab.await(verify, report -> report.turnsDone() > 100);
            statusUnderLoad("with both cores busy");
            lab.awaitDone(verify);
            lab.run(Verdict.RECORDED, "record", "late", "--seed", Samples.path("late-game.sav"), "--turns", 5);
            footprint(daemon, "after late-game.sav");
            daemon.terminate();
            return verify;
        }
    }

    private void inRealTime() throws Exception {
        try (Launched daemon = Launched.daemon(REPLAYD, lab)) {
            int run = lab.detach("verify", "main");
            lab.await(run, report -> report.turnsDone() > 0);
            statusUnderLoad("at the real lab's pace");
            footprint(daemon, "at the real lab's pace");
            daemon.terminate();
        }
    }

    private void manyRuns(int verify) throws Exception {
        Path model;
        try (Launched daemon = Launched.daemon(REPLAYD, lab)) {
            model = lab.home
                    .runs()
                    .resolve(String.valueOf(lab.run(Verdict.MATCH, "verify", "long", "--turns", "2..51")
                            .id()));
            daemon.terminate();
        }
        ObjectNode report = (ObjectNode) Json.tree(model.resolve("report.json"));
        for (int id = 10; id < 10 + PAST_RUNS; id++) {
            Path copy = Files.createDirectory(model.resolveSibling(String.valueOf(id)));
            Files.copy(model.resolve("request.json"), copy.resolve("request.json"));
            Files.writeString(copy.resolve("report.json"), Json.pretty(report.put("id", id)));
        }
        try (Launched daemon = started(PAST_RUNS + " past runs")) {
            for (String path : List.of(
                    "/",
                    "/api/status",
                    "/api/runs",
                    "/api/runs?before=100",
                    "/api/runs?chain=late",
                    "/api/runs?label=nothing",
                    "/api/runs/" + verify + "/junit.xml",
                    "/api/runs/" + verify,
                    "/api/runs/" + verify + "/attempts",
                    "/api/runs/1/evidence.zip",
                    "/api/chains",
                    "/api/chains/long",
                    "/api/coverage?chain=long",
                    "/api/vms/140/screen.jpg",
                    "/api/doctor",
                    "/actuator/prometheus",
                    "/v3/api-docs")) {
                double first = millis(() -> get(path));
                System.out.printf(
                        Locale.ROOT, "GET %-46s first %6.0f ms, then %6.1f ms%n", path, first, median(() -> get(path)));
            }
            command(lab, "status", "status");
            command(lab, "status of a 500-turn run", "status", verify);
            command(lab, "chains", "chains");
            command(lab, "chains, 500 turns", "chains", "long");
            command(lab, "coverage, 500 turns, again", "coverage", "long");
            command(lab, "doctor", "doctor");
            command(lab, "runs --label, of which none has it", "runs", "--label", "nothing");
            command(lab, "wait for a 500-turn run that is done", "wait", verify);
            pages(verify);
            fixLoop();
            transfer("long");
            transfer("late");
            footprint(daemon, "after the imports");
            print("ms to prune them all", millis(() -> lab.cli("prune", "--older-than", "0s")));
            daemon.terminate();
        }
    }

    /** The last match is looked for among all the past runs, none of which has played that turn. */
    private void fixLoop() {
        int failed = lab.detach(
                "verify",
                "long",
                "--turns",
                "400..400",
                "--shim",
                lab.dll(TestLab.bug(400, TestLab.MOVE)),
                "--shim-cfg",
                lab.file("shim.cfg", "hooks=replace"));
        TestLab.await(
                "the verdict", () -> brief(failed).path("state").asString().equals("done"));
        print("ms for a divergence with its last match, first", millis(() -> get("/api/runs/" + failed)));
        print("ms for a divergence with its last match, again", median(() -> get("/api/runs/" + failed)));
        lab.cli("hold");
        command(lab, "retry --detach --supersede", "retry", failed, "--detach", "--supersede");
        lab.cli("cancel", lab.get("/api/status").at("/queue/0/id").asInt());
        lab.cli("release");
    }

    private void transfer(String chain) {
        Path zip = lab.folder.resolve(chain + ".zip");
        print(
                "ms to export " + chain,
                millis(() -> assertThat(lab.cli("chains", "export", chain, zip).exit())
                        .isZero()));
        print("MB in that zip", zip.toFile().length() / 1e6);
        print(
                "ms to import it",
                millis(() -> assertThat(lab.cli("chains", "import", zip, chain + "-copy")
                                .exit())
                        .isZero()));
    }

    /** From an empty tab until the page shows its content. */
    private void pages(int verify) {
        try (Browser browser = new Browser(lab)) {
            for (List<String> page : List.of(
                    List.of("", "//a[contains(@href, 'runs/')]"),
                    List.of("runs", "//table"),
                    List.of("chains/long", "//table"),
                    List.of("runs/" + verify, "//table"))) {
                print("ms for the page #/" + page.getFirst(), median(() -> {
                    browser.driver.get("about:blank");
                    browser.open(page.getFirst());
                    browser.find(page.get(1));
                }));
            }
        }
    }

    /** The worst moment to stop: a call to the guest is never going to be answered. */
    private void stops() {
        try (Launched daemon = Launched.daemon(REPLAYD, lab)) {
            int run = stalledRun();
            print("ms to cancel a stalled run, with the restore", millis(() -> lab.cli("cancel", run)));
            stalledRun();
            print("ms from SIGTERM to the exit, with the restore", millis(daemon::terminate));
        }
    }

    private int stalledRun() {
        int stalls = lab.vm().struck().getOrDefault(Fault.SSH_STALL, 0);
        lab.vm().strike(Fault.SSH_STALL, 3, 1);
        int run = lab.detach("verify", "main");
        TestLab.await("the stall", () -> lab.vm().struck().getOrDefault(Fault.SSH_STALL, 0) > stalls);
        return run;
    }

    private Launched started(String with) {
        Stopwatch watch = new Stopwatch();
        Launched daemon = Launched.daemon(REPLAYD, lab);
        get("/api/status");
        print("ms until the daemon answers, with " + with, watch.elapsed().toNanos() / 1e6);
        return daemon;
    }

    /** Ten clients, each asking again 10 ms after each answer. */
    private void statusUnderLoad(String when) throws Exception {
        ExecutorService clients = Executors.newFixedThreadPool(10);
        Callable<List<Double>> client = () -> {
            List<Double> times = new ArrayList<>();
            for (int i = 0; i < 600; i++) {
                times.add(millis(() -> get("/api/status")));
                Thread.sleep(10);
            }
            return times.subList(100, times.size());
        };
        List<Double> all = new ArrayList<>();
        for (Future<List<Double>> times : clients.invokeAll(Collections.nCopies(10, client))) {
            all.addAll(times.get());
        }
        Collections.sort(all);
        print("GET /api/status, p50 ms, " + when, all.get(all.size() / 2));
        print("GET /api/status, p99 ms, " + when, all.get(all.size() * 99 / 100));
        command(lab, "status, " + when, "status");
    }

    private void footprint(Launched daemon, String when) throws IOException {
        Path process = Path.of("/proc/" + daemon.process.pid());
        String status = Files.readAllLines(process.resolve("status")).stream()
                .filter(line -> line.matches("(VmRSS|VmHWM|Threads).*"))
                .collect(Collectors.joining(", "));
        Tools.run(Path.of(System.getProperty("java.home"), "bin/jcmd"), daemon.process.pid(), "GC.run");
        String live = get("/actuator/prometheus")
                .lines()
                .filter(line -> line.startsWith("jvm_gc_live_data_size_bytes"))
                .findFirst()
                .orElseThrow();
        System.out.printf(
                Locale.ROOT,
                "%s: %s, files: %d, live heap: %.0f MB%n",
                when,
                status.replaceAll("\\s+", " "),
                process.resolve("fd").toFile().list().length,
                Double.parseDouble(live.replaceAll(".* ", "")) / 1e6);
    }

    private JsonNode brief(int run) {
        return Json.MAPPER.readTree(get("/api/runs/" + run + "?brief=true"));
    }

    private String get(String path) {
        HttpResponse<String> response = http.sendAsync(
                        lab.request(path).build(), HttpResponse.BodyHandlers.ofString(ISO_8859_1))
                .join();
        assertThat(response.statusCode()).as(path).isLessThan(300);
        return response.body();
    }

    private static Duration cpu(Launched daemon) {
        return daemon.process.info().totalCpuDuration().orElseThrow();
    }
}
