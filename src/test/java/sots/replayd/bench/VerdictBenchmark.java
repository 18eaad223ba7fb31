package sots.replayd.bench;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import sots.replayd.TestLab;
import sots.replayd.api.RunView;
import sots.replayd.plan.Verdict;
import sots.replayd.shim.Suspect;
import sots.replayd.sim.SimSettings;
import sots.replayd.store.AtomicFiles;
import sots.replayd.store.Json;
import sots.replayd.waiting.Look;
import sots.replayd.waiting.Stopwatch;
import sots.replayd.waiting.Waiter;

/**
 * Times what a user waits for, with no options, on simulated labs that take the real lab's times and have its one-shot
 * helper. The arguments are the number of turns, and any of "one", "four" and "bug". They run side by side.
 */
public final class VerdictBenchmark {
    private static final List<String> HOOKS =
            IntStream.range(10, 74).mapToObj(i -> "Hook::" + i).toList();

    private final Path folder;
    private final int turns;

    private VerdictBenchmark(Path folder, int turns) {
        this.folder = folder;
        this.turns = turns;
    }

    public static void main(String[] arguments) throws Exception {
        int turns = arguments.length > 0 ? Integer.parseInt(arguments[0]) : 50;
        List<String> scenarios =
                arguments.length > 1 ? List.of(arguments).subList(1, arguments.length) : List.of("one", "four", "bug");
        VerdictBenchmark benchmark = new VerdictBenchmark(Files.createTempDirectory("replayd-verdict"), turns);
        try (TestLab quick = TestLab.start(benchmark.folder.resolve("recorder"))) {
            quick.record(Verdict.RECORDED, "long", turns, "--shim", quick.dll(HOOKS));
        }
        List<Callable<Object>> work = scenarios.stream()
                .map(name -> Executors.callable(() -> benchmark.run(name)))
                .toList();
        for (Future<Object> done : Executors.newCachedThreadPool().invokeAll(work)) {
            done.get();
        }
        AtomicFiles.deleteTree(benchmark.folder);
        System.exit(0);
    }

    private void run(String scenario) {
        int vms = scenario.equals("four") ? 4 : 1;
        try (TestLab lab = TestLab.prepared(
                        folder.resolve(scenario),
                        SimSettings.defaults().withSpeed(1).withVms(vms))
                .configure(OverheadBenchmark.DEFAULTS)
                .serve()) {
            TestLab.copy(
                    folder.resolve("recorder/home/chains/long"),
                    lab.home.chains().resolve("long"));
            if (scenario.equals("bug")) {
                badBuild(lab);
            } else {
                goodBuild(lab, vms);
            }
        }
    }

    private void goodBuild(TestLab lab, int vms) {
        Stopwatch watch = new Stopwatch();
        RunView run = await(lab, verify(lab, lab.dll(HOOKS)), report -> report.verdict() != null);
        double wall = watch.elapsed().toMillis() / 1000.0;
        double floor = IntStream.range(0, vms)
                        .mapToLong(i -> lab.sim.vm(140 + i).busy().toMillis())
                        .max()
                        .orElseThrow()
                / 1000.0;
        System.out.printf(
                Locale.ROOT,
                "%d VM(s): %.1f s, floor %.1f s (x%.3f), %d retried. %s: %s%n",
                vms,
                wall,
                floor,
                wall / floor,
                run.retries(),
                run.verdict(),
                run.reason());
        System.out.println("  ms of each attempt: "
                + lab.get("/api/runs/" + run.id() + "/attempts").findValuesAsString("millis"));
    }

    private void badBuild(TestLab lab) {
        int bad = Math.min(37, turns + 1);
        Stopwatch watch = new Stopwatch();
        int id = verify(lab, lab.dll(HOOKS, TestLab.bug(bad, "Hook::52")));
        await(lab, id, report -> report.unconfirmedDivergence() != null || report.verdict() != null);
        System.out.println("bug at turn " + bad + ": the difference shows after "
                + watch.elapsed().toSeconds() + " s");
        RunView run = await(lab, id, report -> report.verdict() != null);
        System.out.println("  " + run.verdict() + " after " + watch.elapsed().toSeconds() + " s, suspecting "
                + run.divergence().suspectHooks().stream().map(Suspect::hook).toList());
        RunView bisect = lab.run(Verdict.DIVERGED, "bisect", id);
        System.out.println("  " + bisect.culpritHooks() + " proved after "
                + watch.elapsed().toSeconds() + " s, by " + bisect.probes() + " probes");
    }

    private static int verify(TestLab lab, Path dll) {
        return lab.detach("verify", "long", "--shim", dll, "--shim-cfg", lab.file("shim.cfg", "hooks=replace"));
    }

    private static RunView await(TestLab lab, int run, Predicate<RunView> condition) {
        return new Waiter(Duration.ofMillis(150)).until("run " + run, Duration.ofHours(2), () -> {
            RunView report = Json.MAPPER.treeToValue(lab.get("/api/runs/" + run + "?brief=true"), RunView.class);
            return condition.test(report)
                    ? Look.met(report)
                    : Look.soon(report.state().toString());
        });
    }
}
