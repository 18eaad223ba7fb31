package sots.replayd.bench;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import sots.replayd.TestLab;
import sots.replayd.api.RunView;
import sots.replayd.plan.Verdict;
import sots.replayd.sim.HelperKind;
import sots.replayd.sim.SimSettings;
import sots.replayd.store.AtomicFiles;

/**
 * Verifies one chain with {@code --reload} on simulated labs that take the real lab's times, and tells the game's time from ours. The labs
 * run side by side, since each mostly waits. The argument is the number of turns.
 */
public final class OverheadBenchmark {
    /** The daemon's own pace and deadlines, not those of the simulator's lab.yml. */
    static final UnaryOperator<String> DEFAULTS = yaml -> yaml.replaceAll("(?m)^(pace|deadlines):.*\\n", "");

    private static final SimSettings REAL_TIME = SimSettings.defaults().withSpeed(1);
    private static final SimSettings BUNDLED = REAL_TIME.withHelper(HelperKind.BUNDLED);

    private record Scenario(String name, SimSettings lab, UnaryOperator<String> config, int mostTurns) {}

    private OverheadBenchmark() {}

    public static void main(String[] arguments) throws Exception {
        int turns = arguments.length > 0 ? Integer.parseInt(arguments[0]) : 50;
        Path folder = Files.createTempDirectory("replayd-overhead");
        try (TestLab quick = TestLab.start(folder.resolve("recorder"))) {
            quick.record(Verdict.RECORDED, "long", turns);
        }
        UnaryOperator<String> baseline =
                yaml -> DEFAULTS.apply(yaml).replace("hypervisor:\n", "hypervisor:\n  keep-monitor-open: false\n")
                        + "pace: { look: 1s, after-click: 1s }\n";
        List<Scenario> scenarios = List.of(
                new Scenario("baseline: openQA's pace, the lab's means", REAL_TIME, baseline, 20),
                new Scenario("the lab's one-shot helper", REAL_TIME, DEFAULTS, 20),
                new Scenario("bundled helper", BUNDLED, DEFAULTS, turns),
                new Scenario("bundled helper, qm over SSH", BUNDLED.withQmOverSsh(true), DEFAULTS, 20),
                new Scenario("bundled helper, 4 VMs", BUNDLED.withVms(4), DEFAULTS, turns));
        ExecutorService threads = Executors.newCachedThreadPool();
        List<Future<?>> results = new ArrayList<>();
        for (Scenario scenario : scenarios) {
            Path own = folder.resolve("lab" + results.size());
            results.add(threads.submit(() -> measure(
                    scenario,
                    own,
                    folder.resolve("recorder/home/chains/long"),
                    Math.min(turns, scenario.mostTurns()))));
        }
        for (Future<?> result : results) {
            result.get();
        }
        AtomicFiles.deleteTree(folder);
        System.exit(0);
    }

    private static void measure(Scenario scenario, Path folder, Path chain, int turns) {
        try (TestLab lab = TestLab.prepared(folder, scenario.lab())
                .configure(scenario.config())
                .serve()) {
            TestLab.copy(chain, lab.home.chains().resolve("long"));
            RunView run = lab.run(Verdict.MATCH, "verify", "long", "--turns", "2.." + (turns + 1), "--reload");
            double wall = Duration.between(run.created(), run.finished()).toMillis() / 1000.0;
            double busy = IntStream.range(0, scenario.lab().vms())
                            .mapToLong(i -> lab.sim.vm(140 + i).busy().toMillis())
                            .max()
                            .orElseThrow()
                    / 1000.0;
            int perVm = (turns + scenario.lab().vms() - 1) / scenario.lab().vms();
            System.out.printf(
                    Locale.ROOT,
                    "%-42s %2d turns, %d retried: %6.1f s, floor %6.1f s (x%.3f), overhead %5.2f s a turn%n",
                    scenario.name(),
                    turns,
                    run.retries(),
                    wall,
                    busy,
                    wall / busy,
                    (wall - busy) / perVm);
        }
    }
}
